"""Short announcements, in words."""

from bot.chat.lobby.sentences import lobby_sentence
from bot.chat.posts.arrangements import arrangement_buttons, arrangement_sentence
from bot.chat.posts.restored import restored_text
from bot.chat.tournament.duels import forfeit_sentence
from bot.chat.ui.controls import Item, give_orders
from bot.chat.ui.message import Plain, small, when
from bot.chat.ui.places import match_name
from bot.chat.ui.places import place_line as place_line
from bot.matches.lobby.lobbies import LOBBY_LIFE
from bot.matches.play.attendance import MISSES_UNTIL_AWAY, SILENT_ROUNDS_UNTIL_PAUSE
from bot.model.match import Header, Match, Pause, Seat
from bot.model.notice import Notice
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import Name, Names, ship_label
from bot.text.terms import level_name


def names_in(t: Words, match: Header) -> Names:
    """Return the names of a match's ships and captains; none if its state could not be read."""
    if not isinstance(match, Match):
        return {}
    return {
        seat.ship: Name(
            seat.ship_name, t("AI, {level}", level=level_name(t, seat.ai)) if seat.ai else seat.captain
        )
        for seat in match.seats
    }


def pause_line(t: Words, why: Pause | None) -> str:
    match why:
        case "moderator" | None:
            return t("No deadline runs until a moderator uses `/battle resume`.")
        case "silence":
            return t.plural(
                "No captain has played for {n} round. Give orders, or use `/battle resume`, to go on.",
                "No captain has played for {n} rounds. Give orders, or use `/battle resume`, to go on.",
                SILENT_ROUNDS_UNTIL_PAUSE,
            )
        case "agreed":
            return t("Its captains have agreed on that, and can end it early with `/airship offer`.")
        case "away":
            return t("It goes on when everyone is back, or sooner by `/airship offer`.")
        case "channel_gone":
            return t("Its channel was deleted. A moderator can move it by using `/battle resume` in another.")
        case "no_permission":
            return t(
                "I lack permission to post in its channel. A moderator can use `/battle resume` there, "
                "which names what is missing, or in another channel to move the match."
            )
        case "thread_locked":
            return t(
                "Its thread is locked or archived. A moderator can reopen it and use `/battle resume`, or "
                "use that in another channel to move the match."
            )
        case "bot_removed":
            return t(
                "I was removed from the server. A moderator can invite me back and use `/battle resume`."
            )
        case "fault":
            return t(
                "I ran into a fault with it; the bot's host will find it in the log. A moderator can try "
                "`/battle resume`, or end it with `/battle cancel`."
            )


def reminder(t: Words, match: Match, seat: Seat, *, in_channel: bool) -> Plain:
    """Word a reminder. Its first line is for a lock screen, so markup comes only after it."""
    due = when(match.deadline)
    if seat.took_part:
        lead = t("Your orders are saved, but you are not Ready.")
        rest = t("They will be played as they stand at {due}.", due=due)
    else:
        lead, rest = t("Your ship is waiting for orders."), t("Orders are due {due}.", due=due)
    stage = t("Round {round}", round=match.round) if match.round else t("Place your crew")
    text = f"⏰ {lead} {match_name(t, match)} · {stage}\n{rest}"
    return addressed(t, match, text, seat.user if in_channel else None, give_orders(t, match.id, match.round))


def addressed(t: Words, match: Header, text: str, mention: int | None, *controls: Item) -> Plain:
    """Return a message to one person: for their DM, or with `mention` for the match's channel."""
    if mention:
        return Plain(f"<@{mention}> {text}", controls, mention)
    return Plain(text if match.practice else f"{text}\n{small(place_line(t, match))}", controls)


def announcement(t: Words, match: Header, names: Names, notice: Notice, actor: int | None) -> Plain:
    """Put a notice into words, with Give orders if it asks for them."""
    text = _sentence(t, notice, names, f"<@{actor}>" if actor else t("A moderator"), actor is not None)
    if notice.deadline:
        text += " " + t("Orders are now due {due}.", due=when(notice.deadline))
    if answers := arrangement_buttons(t, match, notice, actor):
        return Plain(text, answers)
    asks = notice.what in ("away", "replaced", "handed_over") or notice.pause == "silence"
    return Plain(text, (give_orders(t, match.id, match.round),) if asks and match.under_way else ())


def _sentence(t: Words, notice: Notice, names: Names, who: str, by_someone: bool) -> str:
    ship = ship_label(t, names, notice.ship) if notice.ship else ""
    time = duration_text(t, notice.amount, whole=notice.what == "extended") if notice.amount else ""
    match notice.what:
        case "paused":
            paused = t("{who} pauses the match.", who=who) if by_someone else t("The match is paused.")
            if notice.until:
                paused = t("The match is paused until {until}.", until=when(notice.until))
            return f"⏸️ {paused} {pause_line(t, notice.pause)}"
        case "resumed":
            return "▶️ " + (t("{who} resumes the match.", who=who) if by_someone else t("The match goes on."))
        case "extended":
            return "⏳ " + t("{who} extends the deadline: {time} more.", who=ship or who, time=time)
        case "forced":
            return "⏩ " + t("{who} closes the round now. Orders are played as they stand.", who=who)
        case "replaced":
            return "🔁 " + t("{who} gives a ship a new captain: {ship}.", who=who, ship=ship)
        case "conceded":
            return "🏳️ " + t("{ship} concedes, and falls.", ship=ship)
        case "away":
            return "💤 " + t.plural(
                "{ship} has missed {n} round, so the match no longer waits for it. The AI flies it until its "
                "captain taps Give orders.",
                "{ship} has missed {n} rounds in a row, so the match no longer waits for it. The AI flies it "
                "until its captain taps Give orders.",
                MISSES_UNTIL_AWAY,
                ship=ship,
            )
        case "back":
            return "👋 " + t("{ship} has its captain back.", ship=ship)
        case "left_server":
            return "💤 " + t(
                "The captain of {ship} has left the server, so the AI flies it. A moderator can give it to "
                "someone else with `/battle replace`.",
                ship=ship,
            )
        case "forgotten":
            return "🔁 " + t("Ship {ship} has lost its captain, so the AI flies it.", ship=notice.ship)
        case "time_given_back":
            return "🔧 " + t("I was down for a while, and give that time back: {time}.", time=time)
        case "time_reset":
            return "🔧 " + t("My computer's time was set back. The round keeps the time that it had left.")
        case "restored":
            return restored_text(t, notice)
        case "lobby_expired":
            return t(
                "This lobby has closed: it lay idle too long ({time}).", time=duration_text(t, LOBBY_LIFE)
            )
        case "lobby_cancelled":
            return t("{who} closes the lobby.", who=who)
        case "lobby_lost":
            return t(
                "I had to close a lobby, as I can no longer use it or its channel. `/battle new` opens "
                "another, and names any permission that I lack."
            )
        case "no_thread" | "invited" | "declined" | "removed" | "lobby_yours":
            return lobby_sentence(t, notice)
        case "last_warning" | "forfeited":
            return forfeit_sentence(t, notice, ship)
        case "you_fell":
            return "💥 " + t("Your ship has fallen: {ship}.", ship=ship)
        case "result":
            return t("The battle is over")
        case "goes_on":
            return "▶️ " + t("The pause is over, and your match goes on.")
        case "moved":
            return "▶️ " + t("Your match has moved to another channel, and goes on there.")
        case "ship_given":
            return "🔁 " + t("You now command a ship: {ship}.", ship=ship)
        case "ship_taken":
            return "🔁 " + t(
                "Your ship has been handed on, and takes no more orders from you: {ship}.", ship=ship
            )
        case _:
            return arrangement_sentence(t, notice.what, notice, names, who)
