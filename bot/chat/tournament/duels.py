"""What a match says because it is a tournament's duel."""

from bot.matches.play.rounds import MISSES_UNTIL_FORFEIT
from bot.model.match import Header, Match, TournamentTag
from bot.model.notice import Notice
from bot.model.tournament import LONGEST_NAME
from bot.text.catalogue import Words
from bot.text.names import Names, plain, ship_label
from bot.text.terms import stage_name


def tournament_lines(t: Words, match: Match) -> list[str]:
    return [f"🏆 {_title(t, match.tournament)}", forfeit_rule(t)] if match.tournament else []


def _title(t: Words, tournament: TournamentTag) -> str:
    """Name a duel's tournament, and in a knockout its stage."""
    stage = f" · {stage_name(t, tournament.places)}" if tournament.places else ""
    return f"**{plain(tournament.name, LONGEST_NAME)}**{stage}"


def tournament_result_lines(t: Words, match: Match, ship_id: str) -> list[str]:
    """Name a finished duel's tournament, and tell a captain whom the battle has knocked out.

    The tournament's own letters tell of the final, of a forfeit or a ruling, and who goes on.
    """
    if match.tournament is None:
        return []
    lines = [t("Tournament: {title}", title=_title(t, match.tournament))]
    outcome, before_final = match.sky.outcome, (match.tournament.places or 0) > 2
    lost = outcome and outcome.winner not in (None, match.sky.ship(ship_id).team)
    if lost and before_final and not match.settled_unfought:
        lines.append(t("You are out of the tournament."))
    return lines


def forfeit_rule(t: Words) -> str:
    return t.plural(
        "The AI flies for nobody: a captain who misses {n} round forfeits.",
        "The AI flies for nobody: a captain who misses {n} rounds in a row forfeits.",
        MISSES_UNTIL_FORFEIT,
    )


def forfeit_sentence(t: Words, notice: Notice, ship: str) -> str:
    """Word a last warning or a forfeit. `ship` is the label of the ship that it is about."""
    match notice.forfeit:
        case None:
            return "⚠️ " + t("Miss one more round, and you forfeit this tournament duel.")
        case "absent":
            return "🏳️ " + t("{ship} has missed too many rounds in a row, and forfeits.", ship=ship)
        case "left_server":
            return "🏳️ " + t("The captain of ship {ship} has left the server, and forfeits.", ship=notice.ship)
        case "withdrawn":
            return "🏳️ " + t(
                "The captain of ship {ship} has left the tournament, and forfeits.", ship=notice.ship
            )


def unfought_verdict(t: Words, match: Header, names: Names) -> str | None:
    """Say how a forfeit or a ruling ended a duel, which its record shows as conceded or cancelled."""
    if not (isinstance(match, Match) and match.settled_unfought):
        return None
    if match.ruling == "draw":
        return t("A moderator rules the duel a draw.")
    if match.ruling:
        return t("A moderator rules that {ship} wins.", ship=ship_label(t, names, match.ruling))
    if winner := next((seat.ship for seat in match.seats if seat.ship not in match.forfeits), None):
        return t("{ship} wins by forfeit.", ship=ship_label(t, names, winner))
    return t("Both captains forfeit, so nobody wins.")
