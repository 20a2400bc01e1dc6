"""What a tournament's buttons and menus do."""

from bot.chat.describe.results import forfeit_rule
from bot.chat.tournament.lines import title
from bot.chat.tournament.post import draw_standings, page, tournament_post
from bot.chat.tournament.user_names import with_printable_names
from bot.chat.ui.answering import Answer, Handler, greet
from bot.chat.ui.controls import Control
from bot.chat.ui.permissions import quarantine_cure
from bot.outbox.message import Plain
from bot.tournaments import entering, moderation, viewing


async def show_standings(answer: Answer, number: int) -> None:
    services = answer.services
    answer.spend("board")
    view = await viewing.view(services, number)
    shown = await with_printable_names(services, answer.interaction.client, view.tournament)
    picture = await draw_standings(answer.render_pool, "asked", answer.t, shown)
    await answer.show(tournament_post(answer.t, view, picture))


async def away_warning(answer: Answer) -> str:
    """Return a line to add for someone who goes away while in a tournament, and for others nothing."""
    if not await viewing.in_any(answer.services, answer.player.id):
        return ""
    return f"\n⚠️ {answer.t('Tournament duels go on, with their DMs.')} {forfeit_rule(answer.t)}"


async def forget_warning(answer: Answer) -> str:
    """Return a sentence to add for someone who asks to be forgotten while in a tournament."""
    if not await viewing.in_any(answer.services, answer.player.id):
        return ""
    return " " + answer.t(
        "In tournaments the AI does not: you leave them, and lose every remaining duel there."
    )


async def _meaning(answer: Answer, control: Control) -> tuple[int, list[str]]:
    """Return the tournament that a control names, if it is this server's, and the rest of its value."""
    number, *rest = control.value.split(".")
    found = await viewing.header(answer.services, int(number), answer.interaction.guild_id)
    await answer.at(found.venue, own=await viewing.has_entered(answer.services, found.id, answer.player.id))
    return found.id, rest


async def _join(answer: Answer, control: Control) -> None:
    t, (number, _) = answer.t, await _meaning(answer, control)
    tournament = await entering.join(answer.services, number, answer.player)
    hello = t("you have joined. I will tell you here when your duels start.")
    match await greet(answer, Plain(f"🏆 {title(tournament)}: {hello}")):
        case None:
            said = t("You have joined. I will tell you by DM when your duels start.")
        case "closed":
            said = t("You have joined. Your DMs are closed, so I will mention you when your duels start.")
        case "quarantined":
            said = f"{t('You have joined. I will mention you when your duels start.')} {quarantine_cure(t)}"
    await answer.say(said)


async def _leave(answer: Answer, control: Control) -> None:
    number, _ = await _meaning(answer, control)
    await entering.leave(answer.services, number, answer.player.id)
    await answer.say(answer.t("You have left the tournament."))


async def _start(answer: Answer, control: Control) -> None:
    number, _ = await _meaning(answer, control)
    await entering.start(answer.services, number, answer.player.id)
    await answer.say(answer.t("The tournament has begun. From here on it runs itself."))


async def _standings(answer: Answer, control: Control) -> None:
    await show_standings(answer, (await _meaning(answer, control))[0])


async def _page(answer: Answer, control: Control) -> None:
    number, [which] = await _meaning(answer, control)
    await answer.show(page(answer.t, await viewing.view(answer.services, number), int(which)))


async def _withdraw(answer: Answer, control: Control) -> None:
    number, [user] = await _meaning(answer, control)
    own = int(user) == answer.player.id
    if not own:
        answer.need = "moderator"
        await _meaning(answer, control)
    await entering.withdraw(answer.services, number, int(user), answer.player.id)
    await answer.conclude(answer.t("You have left the tournament.") if own else answer.t("Done."))


async def _rule(answer: Answer, control: Control) -> None:
    number, [first, second, drawn, stamp] = await _meaning(answer, control)
    seeds = int(first), int(second)
    await moderation.rule(answer.services, number, answer.player.id, seeds, drawn=drawn == "1", stamp=stamp)
    await answer.conclude(answer.t("Done."))


async def _cancel(answer: Answer, control: Control) -> None:
    number, _ = await _meaning(answer, control)
    await moderation.cancel(answer.services, number, answer.player.id)
    await answer.conclude(answer.t("Done."))


TOURNAMENT_TAPS: dict[str, Handler] = {
    "cup_join": _join,
    "cup_leave": _leave,
    "cup_start": _start,
    "cup_standings": _standings,
    "cup_page": _page,
}
# These answer a private question, and replace it.
TOURNAMENT_ANSWERS: dict[str, Handler] = {"cup_withdraw": _withdraw, "cup_rule": _rule, "cup_cancel": _cancel}
