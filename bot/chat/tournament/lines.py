"""A bracket or a table as lines of text."""

from dataclasses import dataclass

from bot.model.tournament import LONGEST_NAME, Pairing, Result, Tie, Tournament
from bot.outbox.message import small
from bot.text.catalogue import Words
from bot.text.names import MAX_NAME, plain, tidy
from bot.text.terms import stage_name
from bot.tournaments.pairing import knockout, league
from bot.tournaments.viewing import View

LISTED_STAGES = 3  # So many stages are listed in full. Earlier ones have pages of their own.


def title(tournament: Tournament) -> str:
    return plain(tournament.name, LONGEST_NAME)


def captain(t: Words, tournament: Tournament, seed: int, letters: int = MAX_NAME) -> str:
    """Return a captain's name as markdown, cut to so many letters. Someone forgotten has only their seed."""
    name = tidy(tournament.contestant(seed).name)
    shown = plain(name) if len(name) <= letters else f"{plain(name, letters)}…"
    return shown or t("Captain {seed}", seed=seed)


def how_decided(t: Words, tournament: Tournament, result: Result) -> str:
    """Say in a word or two how a result came about, unless it was in battle."""
    match result.how:
        case "battle":
            return ""
        case "forfeit":
            return t("by forfeit")
        case "withdrawal":
            return t("by withdrawal")
        case "ruling":
            return t("by a moderator's ruling")
        case "level":
            return t("as the higher seed") if tournament.format == "knockout" else t("called off twice")


@dataclass(frozen=True)
class Lines:
    t: Words
    view: View
    letters: int  # Each name is cut to this length.

    def overview(self) -> list[str]:
        """List the table, or the bracket. Of stages before the quarter-finals, only what is still open."""
        tournament = self.view.tournament
        if tournament.format == "league":
            return self._league()
        stages = knockout.bracket(tournament)
        late = len(stages) - LISTED_STAGES
        return [
            line
            for number, ties in enumerate(stages)
            for line in self._stage(ties, [x for x in ties if number >= late or x.goes_on == "unknown"])
        ]

    def stage(self, number: int) -> list[str]:
        ties = knockout.bracket(self.view.tournament)[number]
        return self._stage(ties, ties)

    def duels_of(self, seed: int) -> list[str]:
        """List a league captain's duels: past, present and to come."""
        tournament = self.view.tournament
        lines = [f"### {self._name(seed)}"]
        for other in tournament.seeds:
            if pairing := tournament.pairing(seed, other):
                lines.append(self._pairing(pairing))
            elif other != seed:
                lines.append(f"⏳ {self._name(seed)} {self.t('vs')} {self._name(other)}")
        return lines

    def _stage(self, ties: list[Tie], shown: list[Tie]) -> list[str]:
        lines = [self._tie(tie) for tie in shown if tie.seeds]
        return [f"### {stage_name(self.t, 2 * len(ties))}", *lines] if lines else []

    def _tie(self, tie: Tie) -> str:
        if tie.pairing:
            return self._pairing(tie.pairing)
        name = self._name(tie.seeds[0])
        if "nobody" in tie.sides:
            return "⏩ " + self.t("{name} has a bye", name=name)
        if self.view.tournament.contestant(tie.seeds[0]).withdrawn:
            return "🏳️ " + self.t("{name} has withdrawn", name=name)
        return f"⏳ {name} {self.t('vs')} ?"

    def _pairing(self, pairing: Pairing) -> str:
        t, result = self.t, pairing.result
        both = f" {t('vs')} ".join(map(self._name, pairing.seeds))
        if result is None:
            duel = self.view.duels.get(pairing.open_duel.match) if pairing.open_duel else None
            sign = "🏳️" if self.view.tournament.over else "⏸️" if duel and duel.status == "paused" else "⚔️"
            return (
                f"{sign} {both} <#{duel.channel}>" if duel and duel.channel != duel.home else f"{sign} {both}"
            )
        if result.winner:
            winner, loser = self._name(result.winner), self._name(pairing.opponent_of(result.winner))
            line = "✅ " + t("**{winner}** beats {loser}", winner=winner, loser=loser)
        else:
            line = f"🤝 {both}: {t('a draw')}" if result.drawn else f"🏳️ {both}: {t('both lose')}"
        how = how_decided(t, self.view.tournament, result)
        return f"{line} ({how})" if how else line

    def _league(self) -> list[str]:
        t, tournament = self.t, self.view.tournament
        lines = []
        for place, row in enumerate(league.table(tournament), 1):
            points = t.plural("{n} point", "{n} points", row.points)
            gone = f" · {t('withdrawn')}" if tournament.contestant(row.seed).withdrawn else ""
            record = f"({row.wins}-{row.draws}-{row.losses})"
            lines.append(f"{place}. **{self._name(row.seed)}** · {points} {record}{gone}")
        lines.append(small(t("In brackets: wins, draws and losses.")))
        if not tournament.over:
            lines += [f"### {t('Being played')}", *map(self._pairing, tournament.open_pairings())]
        return lines

    def _name(self, seed: int) -> str:
        return captain(self.t, self.view.tournament, seed, self.letters)
