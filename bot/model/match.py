"""A match, its seats and its options. It holds no draft and no seed, so it is safe to show."""

from datetime import timedelta
from typing import Literal, NamedTuple, get_args

from pydantic import AwareDatetime, Field

from bot.engine.ending import concede
from bot.engine.layout import Teams
from bot.engine.position import HouseRules, Outcome, Position, Sky
from bot.model import Stored
from bot.model.modes import AMONG_FRIENDS, SOLO_MODES, TOURNAMENT_DUEL, Mode, OfferKind, SoloKind
from bot.scenarios import AiLevel, Scenario, mission_key, shipped
from bot.text.catalogue import Language, Words
from bot.text.names import Name, Names, plain

Status = Literal["lobby", "running", "paused", "finished", "cancelled"]
# In these pauses the bot cannot reach the match's channel.
CutOff = Literal["channel_gone", "no_permission", "no_thread", "thread_locked", "bot_removed"]
CUT_OFF: tuple[CutOff, ...] = get_args(CutOff)
Pause = Literal["moderator", "silence", "fault", "agreed", "away", CutOff]
Unrated = Literal[
    "practice", "mission", "scenario", "chosen", "ai", "cancelled", "unfinished", "daily_limit", "too_short"
]
Origin = Literal["moderator", "member", "challenge", "rematch"]
Closure = Literal["declined", "called_off", "idle", "lost"]
Forfeit = Literal["absent", "withdrawn", "left_server"]


class UnreadableMatch(Exception):
    """Part of one match's data cannot be read. The message quotes none of it, since it may hold orders."""

    def __init__(self, match_id: int, what: str) -> None:
        super().__init__(f"match {match_id}: its {what} cannot be read")
        self.match_id = match_id


class Options(Stored):
    round_time: timedelta = timedelta(hours=24)
    teams: Teams = "auto"
    rules: HouseRules = HouseRules()
    first_mate: bool = True
    deadline_hour: int | None = None
    time_zone: str = "UTC"
    # The whole scenario is kept, so that a match outlives changes to its file. None is the classic game.
    other_scenario: Scenario | None = None
    scenario_attached: bool = False  # It is from a moderator's file.
    from_shelf: bool = False  # That file is on the server's shelf, and was not attached to this match alone.
    attached_by: int | None = None  # The scenario loses its words when this person is forgotten.
    ship_choice: bool = True  # Captains may pick their ship's class.
    unrated: bool = False

    @property
    def scenario(self) -> Scenario:
        return self.other_scenario or shipped()

    @property
    def mission(self) -> str | None:
        """The key of the shipped mission that is flown, if it is one."""
        return None if self.scenario_attached else mission_key(self.scenario)


class Picks(Stored):
    """What was chosen for a seat in the lobby. Once the match has started, ask the ship in the sky."""

    team: str | None = None
    ship_class: str | None = None


class Absence(Stored):
    """Whether a seat's captain is there."""

    missed: int = 0  # Rounds missed in a row.
    away: bool = False  # The AI flies the ship for its captain.
    until: AwareDatetime | None = None  # Set only for a captain who said how long they would be away.


class ThisRound(Stored):
    """What a seat's captain has done in the open round. Each round starts it afresh."""

    took_part: bool = False  # They at least opened the panel.
    gave_orders: bool = False
    ready: bool = False
    remind_at: AwareDatetime | None = None
    reminded: bool = False
    requests: int = 0  # Offers and the like, which reach other people's DMs.
    changed_hands: bool = False


class Seat(Stored):
    """Who flies a ship now: a person, or the AI. With neither, its last captain has been forgotten."""

    ship: str = ""
    user: int | None = None
    ai: AiLevel | None = None
    captain: str = ""
    ship_name: str = ""
    named_by: int | None = None  # Who typed the ship's name.
    invited: bool = False  # The seat is kept for someone who has yet to accept.
    asked_again: bool = False  # They had joined, and are `invited` only because the rules have changed.
    extended: bool = False  # The captain has used their one extension.
    handover: int | None = None  # The number of the captain's open offer of this ship to a friend.
    moved_on: bool = False  # The ship has fallen, and its captain has taken over a team-mate's.
    picks: Picks = Field(default_factory=Picks)
    absence: Absence = Field(default_factory=Absence)
    this_round: ThisRound = Field(default_factory=ThisRound)

    @property
    def joined(self) -> bool:
        """Whether its captain has come aboard, even if they have yet to accept a change of rules."""
        return self.asked_again or not self.invited

    @property
    def flown_for(self) -> bool:
        """Whether the AI flies this round for the captain. Orders made Ready before leaving still stand."""
        return self.absence.away and not self.this_round.ready


class Venue(Stored):
    """Where a match is played. A solo battle has no server and no channel: it is in its maker's DM."""

    guild: int | None = None
    channel: int | None = None
    home: int | None = None  # For a match with a thread of its own, the channel that keeps its line.

    @property
    def awaits_thread(self) -> bool:
        """Whether its thread is still to be made. Until then it shares its channel with other matches."""
        return self.home is not None and self.home == self.channel


class Lobby(Stored):
    """How a match's lobby came about, and why it closed if it never started."""

    origin: Origin = "moderator"
    closure: Closure | None = None

    @property
    def by_invitation(self) -> bool:
        """Whether it keeps the seats for named captains, and starts once they have accepted."""
        return self.origin in ("challenge", "rematch")


class Stint(Stored):
    """Who flew a ship before it changed hands. With neither an entrant nor the AI, they are forgotten."""

    ship: str
    until: int  # The first round that the next captain flew.
    entrant: int | None = None  # A place in the list of entrants, which alone holds their id and name.
    ai: AiLevel | None = None


class Battle(Stored):
    """The game of a match that has started."""

    commitment: str  # The SHA-256 of the dice's seed.
    start: Position | Sky  # As the open round began.
    conceded: list[str] = Field(default_factory=list)  # The ships that have conceded since then.
    had_ai: bool = False  # The AI held a seat when the match started.
    played_out_from: int | None = None  # From this round on no human was aloft, and no round got a post.
    stints: list[Stint] = Field(default_factory=list)  # The oldest first.


class Timing(Stored):
    """When the open round began and ends. In a lobby, the deadline is when the lobby closes."""

    opened_at: AwareDatetime
    deadline: AwareDatetime
    forced: bool = False  # A moderator has closed the round.
    silent_rounds: int = 0  # Rounds in a row in which no captain took part.
    paused_at: AwareDatetime | None = None
    paused_until: AwareDatetime | None = None  # Set only for a pause that the captains agreed on.
    owed: float = 0  # Seconds of downtime that are yet to be added to the deadline.


class Offer(Stored):
    """What a captain has proposed to the others."""

    number: int
    kind: OfferKind
    length: timedelta | None = None  # How long a pause lasts.
    agreed: list[str]  # The first of these ships made the offer.


class Entrant(Stored):
    """Someone who has held a ship in a match. Unlike a seat, this stays when they leave or hand it on."""

    user: int | None  # None once they are forgotten.
    captain: str = ""
    first_ship: str
    starter: bool  # False for a newcomer, who took a ship over.
    rounds: int = 0
    rounds_taken_part: int = 0  # Rounds in which they at least opened the panel.
    rounds_played: int = 0  # Rounds in which they gave the orders.
    strength: tuple[float, float] | None = None  # They are rated from this, also after a correction.
    # Once a rated match has ended, these hold their points and the change, or why there is none.
    points: int | None = None
    change: int | None = None
    withheld: Literal["too_few_rounds", "never_played", "unopposed"] | None = None


class Scoring(Stored):
    """How a match counts for the ladder."""

    entrants: list[Entrant] = Field(default_factory=list)
    unrated: Unrated | None = None  # Settled at the start or the end. To read it, use `why_unrated`.
    # These are settled at the end. A ruling can change the places, which say how many teams did better.
    places: dict[str, int] = Field(default_factory=dict)
    agreed_draw: bool = False
    idle: list[str] = Field(default_factory=list)  # No captain ever gave these ships an order.

    def entrant(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)


class TournamentDuel(Stored):
    """The tournament that a duel is part of, and how the duel was settled if not in battle."""

    id: int
    name: str
    places: int | None = None  # The size of a knockout's stage, which is 2 for the final.
    forfeits: dict[str, Forfeit] = Field(default_factory=dict)  # By ship.
    ruling: str | None = None  # A moderator named this ship the winner, or ruled a "draw".


class Solo(Stored):
    """Which kind of battle one person plays against the AI."""

    kind: SoloKind
    number: int = 0  # Which of its kind, such as which lesson. For a retry, the match that it comes from.


class Match(Stored):
    id: int
    language: Language
    maker: int | None
    status: Status = "lobby"
    pause: Pause | None = None
    round: int = 0
    options: Options
    seats: list[Seat] = Field(default_factory=list)
    venue: Venue
    lobby: Lobby = Field(default_factory=Lobby)
    battle: Battle | None = None
    timing: Timing
    scoring: Scoring = Field(default_factory=Scoring)
    tournament: TournamentDuel | None = None
    solo: Solo | None = None
    offer: Offer | None = None
    offers_made: int = 0  # It numbers offers and hand-overs, so that an old button is recognised.
    rematch: int | None = None  # The latest rematch that was called after this match.
    # It has left these threads, but their titles name its captains.
    old_threads: list[int] = Field(default_factory=list)
    # The store sets this on the seatless stand-in that it gives for a match whose document cannot be read.
    unreadable: bool = Field(default=False, exclude=True)

    @property
    def mode(self) -> Mode:
        if self.solo:
            return SOLO_MODES[self.solo.kind]
        return TOURNAMENT_DUEL if self.tournament else AMONG_FRIENDS

    @property
    def under_way(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def started(self) -> bool:
        """Whether it has got past its lobby. An unreadable match has, unless its status says otherwise."""
        return self.status != "lobby" if self.unreadable else self.battle is not None

    @property
    def sky(self) -> Sky:
        """The board and the ships as they are now."""
        if self.battle is None:
            raise UnreadableMatch(self.id, "state")
        sky: Sky = self.battle.start
        for ship_id in self.battle.conceded:
            sky = concede(sky, ship_id, [])
        return sky

    @property
    def outcome(self) -> Outcome | None:
        return self.sky.outcome if self.battle else None

    @property
    def settled_unfought(self) -> bool:
        """Whether it is a tournament's duel that a forfeit or a ruling has decided."""
        return bool(self.tournament and (self.tournament.forfeits or self.tournament.ruling))

    @property
    def names(self) -> Names:
        return {seat.ship: Name(seat.ship_name, seat.captain) for seat in self.seats}

    def title(self, t: Words) -> str:
        """Name the match without its channel, which a lock screen may show as a bare number."""
        scenario = "?" if self.unreadable else plain(self.options.scenario.name(t))
        return t(self.mode.name, match=self.id, n=self.solo.number if self.solo else 0, scenario=scenario)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.captains() if seat.user == user), None)

    def captains(self) -> list[Seat]:
        """Return the present seat of each human captain, aloft or fallen."""
        return [seat for seat in self.seats if seat.user and not seat.moved_on]

    def seats_aloft(self) -> list[Seat]:
        """Return the seats whose ships still take orders: none before the start, or after the end."""
        aloft = {ship.id for ship in self.sky.aloft()} if self.battle and self.under_way else set()
        return [seat for seat in self.seats if seat.ship in aloft]

    def humans_aloft(self) -> list[Seat]:
        return [seat for seat in self.seats_aloft() if seat.user]

    def seat_aloft(self, user: int) -> Seat | None:
        """Return the seat whose ship takes this person's orders, if any does."""
        return next((seat for seat in self.seats_aloft() if seat.user == user), None)


class Listed(NamedTuple):
    """Enough of a match to sort and filter a long list, which is too costly to load whole."""

    id: int
    status: Status
    channel: int | None
    home: int | None
    played: bool = False  # It is finished, and the list's reader was a captain in it.
