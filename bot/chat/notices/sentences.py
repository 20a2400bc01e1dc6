"""The wording of every notice about a match."""

from datetime import timedelta

from bot.chat.describe.status import opponents, pause_line
from bot.chat.describe.terms import short_terms
from bot.chat.ui.names import names_in
from bot.matches.attendance import MISSES_UNTIL_AWAY
from bot.matches.forgetting import CaptainForgotten
from bot.matches.lobby.configuring import RemovedFromLobby
from bot.matches.lobby.invitations import InvitationDeclined, Invited, LeftOverRules, RulesChanged
from bot.matches.lobby.lobbies import LOBBY_LIFE
from bot.matches.lobby.seating import AllAnswered, CannotStart, LobbyYours
from bot.matches.lobby.threads import NoThread, thread_cure
from bot.matches.messages import DeadlineNotice, Notice
from bot.matches.moderation import RoundForced
from bot.matches.play.away import CaptainBack, GoingAway
from bot.matches.play.handover import ShipDeclined, ShipForYou, ShipKept, ShipOffered
from bot.matches.play.offers import (
    AskedWhileAway,
    CalledOff,
    OfferAgreed,
    OfferDeclined,
    Offered,
    OfferNews,
    OfferOpen,
    OfferWithdrawn,
)
from bot.matches.play.orders import Conceded
from bot.matches.play.rounds import Forfeited, LastWarning, StoodIn, YouFell
from bot.matches.play.seats import HandedOver, Replaced, ShipGiven, ShipTaken
from bot.matches.restoring import Restored
from bot.matches.state import (
    ClockSetBack,
    DowntimeCredited,
    Extended,
    GoesOn,
    LobbyClosed,
    MatchResult,
    Moved,
    Paused,
    Resumed,
)
from bot.matches.timing.auto_pause import LeftServer
from bot.model.match import Match, Offer
from bot.outbox.message import small, when
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import Name, Names, plain, ship_name, who
from bot.text.terms import listed


def sentence(t: Words, match: Match, notice: Notice, actor: int | None) -> str:
    """Word a notice. `actor` is who did it, or the friend whom a captain offers a ship."""
    names, person = names_in(t, match), f"<@{actor}>" if actor else t("A moderator")
    ship = who(t, names, letter) if (letter := getattr(notice, "ship", None)) else ""
    text = (
        _of_lobby(t, match, notice, person, actor is not None)
        or _of_time(t, notice, ship or person, actor is not None)
        or _of_captains(t, notice, ship)
        or _of_new_captains(t, notice, person, names)
        or _of_offers(t, notice, ship, person, names)
    )
    if text is None:
        raise LookupError(f"{type(notice).__name__} has no wording")
    if isinstance(notice, DeadlineNotice) and notice.deadline:
        text += " " + t("Orders are now due {due}.", due=when(notice.deadline))
    return text


def offer_receipt(t: Words, news: OfferNews, match: Match) -> str:
    """Tell the captain who has just made or answered an offer how it stands."""
    offer = _offer_name(t, news)
    if not isinstance(news, OfferOpen):
        return t("You say no to {offer}.", offer=offer)
    if not news.waiting:
        return t("All agree to {offer}.", offer=offer)
    own = isinstance(news, Offered)
    said = t("You offer {offer}.", offer=offer) if own else t("You agree to {offer}.", offer=offer)
    names = names_in(t, match)
    absent = [
        t(
            "{ship} is away until {until}, and may not answer before then.",
            ship=who(t, names, seat.ship),
            until=when(seat.absence.until),
        )
        for seat in match.seats
        if seat.ship in news.waiting and seat.absence.until
    ]
    return " ".join([said, _yet_to_answer(t, news, names), *absent])


def offer_line(t: Words, match: Match, offer: Offer) -> str:
    """Say who offers what."""
    news = OfferNews(ship=offer.agreed[0], offer=offer.kind, length=offer.length)
    return t(
        "{ship} offers {offer}.",
        ship=who(t, names_in(t, match), news.ship),
        offer=_offer_name(t, news),
    )


def _of_lobby(t: Words, match: Match, notice: Notice, who: str, by_someone: bool) -> str | None:
    match notice:
        case RulesChanged():  # It names no rule, since they may change again before it is read.
            return "⚔️ " + t(
                "The rules of this match were changed after you joined. Do you still want to play?"
            )
        case Invited():
            asked = t("You are invited to a rematch.")
            return "\n".join([f"⚔️ {asked}", opponents(t, match), *short_terms(t, match)])
        case LeftOverRules():
            captain = who if by_someone else t("Former captain")
            return t("{who} does not accept the new rules, and has left the lobby.", who=captain)
        case CannotStart():
            return t(
                "Your lobby cannot start as it stands. It stays open, and you can change it on its post."
            )
        case AllAnswered():
            return t(
                "Everyone has answered, but the seats or the rules have changed, so the lobby "
                "waits for you to tap **Start**."
            )
        case InvitationDeclined() if by_someone:
            return t("{who} has declined your invitation.", who=who)
        case InvitationDeclined():
            return t("Your invitation was declined.")
        case RemovedFromLobby():
            return t("You have been removed from a lobby.")
        case LobbyYours():
            return t(
                "The lobby's maker has left, so you run it now. Tap **Start** there once all have joined."
            )
        case LobbyClosed(why="idle"):
            return t(
                "This lobby has closed: it lay idle too long ({time}).", time=duration_text(t, LOBBY_LIFE)
            )
        case LobbyClosed(why="lost"):
            return t(
                "I had to close a lobby, as I can no longer use it or its channel. `/battle new` opens "
                "another, and names any permission that I lack."
            )
        case LobbyClosed():
            return t("{who} closes the lobby.", who=who)
        case NoThread(paused=True, why=cause):
            paused = t("I could not make this match's thread, and the channel is taken, so it is paused.")
            then = t("Then a moderator can use `/battle resume` with its number from `/battle list`.")
            return f"⏸️ {paused} {thread_cure(t, cause)} {then}"
        case NoThread(why=cause):
            here = t("I could not make a thread, so this match is played in the channel.")
            return f"{here} {thread_cure(t, cause)}"
    return None


def _of_time(t: Words, notice: Notice, who: str, by_someone: bool) -> str | None:
    match notice:
        case Paused(why=why, until=until):
            paused = t("{who} pauses the match.", who=who) if by_someone else t("The match is paused.")
            if until:
                paused = t("The match is paused until {until}.", until=when(until))
            return f"⏸️ {paused} {pause_line(t, why)}"
        case Resumed():
            return "▶️ " + (t("{who} resumes the match.", who=who) if by_someone else t("The match goes on."))
        case GoesOn():
            return "▶️ " + t("The pause is over, and your match goes on.")
        case Moved():
            return "▶️ " + t("Your match has moved to another channel, and goes on there.")
        case Extended(amount=amount):
            time = duration_text(t, amount, whole=True)
            return "⏳ " + t("{who} extends the deadline: {time} more.", who=who, time=time)
        case RoundForced():
            return "⏩ " + t("{who} closes the round now. Orders are played as they stand.", who=who)
        case DowntimeCredited(amount=amount):
            time = duration_text(t, amount)
            return "🔧 " + t("I was down for a while, and give that time back: {time}.", time=time)
        case ClockSetBack():
            return "🔧 " + t("My computer's time was set back. The round keeps the time that it had left.")
        case Restored():
            return _restored(t, notice)
    return None


def _of_captains(t: Words, notice: Notice, ship: str) -> str | None:
    match notice:
        case Conceded():
            return "🏳️ " + t("{ship} concedes, and falls.", ship=ship)
        case YouFell():
            return "💥 " + t("Your ship has fallen.")
        case MatchResult():
            return t("The battle is over")
        case StoodIn():
            return "💤 " + t.plural(
                "{ship} has missed {n} round, so the match no longer waits. The AI flies the ship until its "
                "captain taps Give orders.",
                "{ship} has missed {n} rounds in a row, so the match no longer waits. The AI flies the ship "
                "until its captain taps Give orders.",
                MISSES_UNTIL_AWAY,
                ship=ship,
            )
        case GoingAway(until=until):
            return "🏝️ " + t(
                "{ship} is away until {until}. The AI flies the ship, so nobody waits.",
                ship=ship,
                until=when(until),
            )
        case CaptainBack():
            return "👋 " + t("{ship} is back in command.", ship=ship)
        case LeftServer():
            return "💤 " + t(
                "{ship} has left the server, so the AI flies the ship. A moderator can give it to "
                "someone else with `/battle replace`.",
                ship=ship,
            )
        case LastWarning():
            return "⚠️ " + t("Miss one more round, and you forfeit this tournament duel.")
        case Forfeited(why="absent"):
            return "🏳️ " + t("{ship} has missed too many rounds in a row, and forfeits.", ship=ship)
        case Forfeited(why="left_server"):
            return "🏳️ " + t("{ship} has left the server, and forfeits.", ship=ship)
        case Forfeited(why="withdrawn"):
            return "🏳️ " + t("{ship} has left the tournament, and forfeits.", ship=ship)
    return None


def _of_new_captains(t: Words, notice: Notice, moderator: str, names: Names) -> str | None:
    """Word a change of hands, which names the ship as well as whoever flies it now."""
    if not isinstance(notice, CaptainForgotten | Replaced | HandedOver | ShipGiven | ShipTaken):
        return None
    ship = f"{plain(ship_name(t, names, notice.ship))} ({notice.ship})"
    captain = who(t, names, notice.ship)
    match notice:
        case CaptainForgotten():
            told = t("{ship} has lost its captain, so the AI flies it.", ship=ship)
        case Replaced() if not names.get(notice.ship, Name()).human:
            told = t("{who} hands {ship} over to the AI.", who=moderator, ship=ship)
        case Replaced():
            told = t("{who} puts {captain} in command of {ship}.", who=moderator, captain=captain, ship=ship)
        case HandedOver():
            told = t("{captain} takes command of {ship}.", captain=captain, ship=ship)
        case ShipGiven():
            told = t("You now command {ship}.", ship=ship)
        case ShipTaken():
            told = t("Your ship has been handed on, and takes no more orders from you.")
    return f"🔁 {told}"


def _of_offers(t: Words, notice: Notice, ship: str, friend: str, names: Names) -> str | None:
    match notice:
        case Offered():
            offers = t("{ship} offers {offer}.", ship=ship, offer=_offer_name(t, notice))
            lapses = t("It takes everyone's yes, and lapses with this round.")
            return f"🤝 {offers}\n{small(f'{_yet_to_answer(t, notice, names)} {lapses}')}"
        case AskedWhileAway():
            return "🤝 " + t("{ship} would like to end the pause early, which takes your yes.", ship=ship)
        case OfferAgreed():
            accepts = t("{ship} accepts {offer}.", ship=ship, offer=_offer_name(t, notice))
            return f"🤝 {accepts} {_yet_to_answer(t, notice, names)}"
        case OfferDeclined():
            return "✋ " + t("{ship} declines {offer}.", ship=ship, offer=_offer_name(t, notice))
        case OfferWithdrawn():
            return "✋ " + t("{ship} withdraws the offer.", ship=ship)
        case CalledOff():
            return "🏳️ " + t("The captains agree to call the match off.")
        case ShipForYou():
            return "🔁 " + t(
                "{ship} asks you to take over the ship, and fly it for the rest of the match.", ship=ship
            )
        case ShipOffered():
            return "🔁 " + t("{ship} asks {friend} to take over the ship.", ship=ship, friend=friend)
        case ShipDeclined():
            return "✋ " + t("The offer of the ship was declined, so {ship} flies on.", ship=ship)
        case ShipKept():
            return "✋ " + t("{ship} keeps the ship after all.", ship=ship)
    return None


def _yet_to_answer(t: Words, news: OfferOpen, names: Names) -> str:
    waiting = [who(t, names, ship) for ship in news.waiting]
    return t("Yet to answer: {ships}.", ships=listed(t, waiting))


def _offer_name(t: Words, news: OfferNews) -> str:
    """Name the offer as the object of a sentence."""
    match news.offer:
        case "pause":
            return t(
                "a pause ({time} at most)", time=duration_text(t, news.length or timedelta(), whole=True)
            )
        case "wait":
            return t("a pause until everyone is back")
        case "resume":
            return t("an end to the pause")
        case "draw":
            return t("a draw")
        case "call_off":
            return t("calling the match off, with no result")


def _restored(t: Words, notice: Restored) -> str:
    if notice.round is None:
        return "⏪ " + t("I was restored from a backup, so this match is back in its lobby, as it was then.")
    back = (
        t("I was restored from a backup, so this match is back at round {round}.", round=notice.round)
        if notice.round
        else t("I was restored from a backup, so this match is back at placing the crews.")
    )
    undone = t("Anything played since then is undone. Check your orders, as others may have seen them.")
    text = f"⏪ {back} {undone}"
    if notice.commitment:
        sealed = t("The dice from here on are new, and sealed. Their seed's SHA-256:")
        text += "\n" + small(f"{sealed} `{notice.commitment}`")
    return text
