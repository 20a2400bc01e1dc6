"""The questions before a grave step in a tournament. Each is worded from a forecast of that step."""

from bot.chat.tournament.lines import captain, title
from bot.chat.ui.answering import Answer
from bot.model.tournament import Pairing, Result, Tournament, TournamentHeader
from bot.text.catalogue import Words
from bot.tournaments import viewing
from bot.tournaments.pairing import forecast, knockout


async def call_off_question(answer: Answer, match_id: int) -> str | None:
    """Say what comes of calling a match off, if it is a tournament's duel."""
    t, found = answer.t, await viewing.open_duel(answer.services, match_id)
    if found is None:
        return None
    tournament, pairing = found
    after = forecast.after_call_off(tournament, pairing)
    result = after.pairings[tournament.pairings.index(pairing)].result
    if result is None:
        return t("Match {match} is a tournament's duel, so it will be played again afresh.", match=match_id)
    lead = t("Match {match} replaces a duel that was called off, so it is not played again.", match=match_id)
    if result.winner:
        fate = t("{name} will win it as the higher seed.", name=captain(t, tournament, result.winner))
    else:
        fate = t("It will count as a draw.")
    return " ".join([lead, fate, *_aftermath(t, tournament, after)])


async def concession_warning(answer: Answer, match_id: int) -> str:
    """Return what to add for a captain who concedes a tournament's duel, and for others nothing."""
    found = await viewing.open_duel(answer.services, match_id)
    if not (found and (loser := found[0].contestant_of(answer.player.id))):
        return ""
    tournament, pairing = found
    result = Result(how="battle", winner=pairing.opponent_of(loser.seed))
    after = forecast.after_result(tournament, pairing, result)
    return "".join(f" {sentence}" for sentence in _aftermath(answer.t, tournament, after))


def withdrawal_question(t: Words, tournament: Tournament, seed: int) -> str:
    lead = t(
        "{name} will leave {tournament} and lose every remaining duel. That cannot be undone.",
        name=captain(t, tournament, seed),
        tournament=title(tournament),
    )
    ending = _ending(t, tournament, forecast.after_withdrawal(tournament, seed))
    return " ".join([lead, t("Duels that have been played still count."), *ending])


def ruling_question(t: Words, tournament: Tournament, pairing: Pairing, result: Result) -> str:
    one, other = (captain(t, tournament, x) for x in sorted(pairing.seeds, key=lambda x: x != result.winner))
    if result.drawn:
        ruling = t("The duel of {one} and {other} will count as a draw.", one=one, other=other)
    else:
        ruling = t("{winner} will be given the win over {loser}.", winner=one, loser=other)
    if pairing.open_duel:
        effect = t("Their open duel ends, and is not rated.")
    else:
        effect = t("That replaces its result in the stats too, and on the ladder if it was rated.")
    after = forecast.after_result(tournament, pairing, result)
    sentences = [f"🏆 {title(tournament)}:", ruling, effect, *_aftermath(t, tournament, after)]
    if tournament.format == "knockout" and len(after.pairings) > len(tournament.pairings):
        sentences.append(t("The next duel is paired at once, so this cannot be corrected."))
    return " ".join(sentences)


def cancel_question(t: Words, tournament: TournamentHeader) -> str:
    channel = f"<#{tournament.channel}>"
    if tournament.status == "sign_up":
        return t("The sign-up in {channel} will close, and that cannot be undone.", channel=channel)
    lead = t(
        "The tournament in {channel} and its open duels will end with no winner, and that cannot be undone.",
        channel=channel,
    )
    return f"{lead} {t('Duels that have been played stay in the stats and on the ladder.')}"


def _aftermath(t: Words, before: Tournament, after: Tournament) -> list[str]:
    """Say who is knocked out, and whether the tournament ends."""
    out = [
        t("{name} will be out of the tournament.", name=captain(t, before, seed))
        for seed in (before.seeds if before.format == "knockout" else ())
        if knockout.still_in(before, seed) and not knockout.still_in(after, seed)
    ]
    return out + _ending(t, before, after)


def _ending(t: Words, before: Tournament, after: Tournament) -> list[str]:
    if not after.over:
        return []
    if after.champion is None:
        return [t("The tournament will end with no champion.")]
    name = captain(t, after, after.champion)
    if after.champion == before.champion:
        return [t("{name} stays the champion.", name=name)]
    return [t("{name} will be the champion.", name=name)]
