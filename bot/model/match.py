"""A match, its seats and its options. It holds no draft and no seed, so it is safe to show."""

from datetime import datetime, timedelta
from typing import Literal, get_args

from pydantic import AwareDatetime, BaseModel, ConfigDict, field_validator

from bot.engine.ending import concede
from bot.engine.layout import Teams
from bot.engine.position import HouseRules, Position, Sky
from bot.scenarios import Scenario, parse_scenario, shipped
from bot.text.catalogue import Language
from bot.text.names import Name, Names

Status = Literal["lobby", "running", "paused", "finished", "cancelled"]
Pause = Literal[
    "moderator",
    "silence",
    "channel_gone",
    "no_permission",
    "thread_locked",
    "bot_removed",
    "fault",
    "agreed",
    "away",
]
# The pauses in which the bot cannot reach the match's channel.
CUT_OFF: tuple[Pause, ...] = ("channel_gone", "no_permission", "thread_locked", "bot_removed")
OfferKind = Literal["pause", "wait", "resume", "draw", "call_off"]  # wait: pause for those away
Unrated = Literal[
    "practice", "scenario", "chosen", "ai", "cancelled", "unfinished", "daily_limit", "too_short"
]
Origin = Literal["moderator", "member", "challenge", "rematch"]  # of a lobby
Closure = Literal["declined", "called_off", "idle"]  # why a lobby closed
Forfeit = Literal["absent", "withdrawn", "left_server"]  # why a tournament's duel is lost unfought
AiLevel = Literal["easy", "normal", "hard"]
AI_LEVELS: tuple[AiLevel, ...] = get_args(AiLevel)


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class Options(Stored):
    round_time: timedelta = timedelta(hours=24)
    teams: Teams = "auto"
    rules: HouseRules = HouseRules()
    first_mate: bool = True
    deadline_hour: int | None = None
    time_zone: str = "UTC"
    scenario_source: str = ""  # the whole file, so that a match outlives changes to it; empty for classic
    scenario_attached: bool = False  # a moderator's own file
    ship_choice: bool = True  # whether captains may pick their ship's class
    unrated: bool = False

    @field_validator("scenario_source")
    @classmethod
    def _readable(cls, source: str) -> str:
        return source and parse_scenario(source).source

    @property
    def scenario(self) -> Scenario:
        return parse_scenario(self.scenario_source) if self.scenario_source else shipped()


class Seat(Stored):
    ship: str
    user: int | None = None  # None while an AI holds the seat
    ai: AiLevel | None = None
    captain: str = ""
    ship_name: str = ""
    # As chosen in the lobby. Once the match has started, the ships in the sky have the last word.
    team: str | None = None
    ship_class: str | None = None
    invited: bool = False  # the seat is kept for someone who has yet to accept
    extended: bool = False
    missed: int = 0  # rounds in a row
    away: bool = False
    back_at: AwareDatetime | None = None  # see `away_until`
    invitation: int | None = None  # the number of an open offer of this ship to a friend
    # Counted in database format 1, and read when such a match gets its entrants:
    rounds: int = 0
    rounds_taken_part: int = 0
    moved_on: bool = False  # the ship has fallen, and its captain has taken over a team-mate's
    # This round:
    took_part: bool = False
    gave_orders: bool = False  # picked an order; only opening the panel is taking part, but earns nothing
    ready: bool = False
    remind_at: AwareDatetime | None = None
    reminded: bool = False
    requests: int = 0  # offers and the like, which reach other people's DMs
    changed_hands: bool = False

    @property
    def away_until(self) -> datetime | None:
        """When the captain will be back, if they are away by their own word."""
        return self.back_at if self.away else None


class Offer(Stored):
    """What a captain has proposed to the others."""

    number: int
    kind: OfferKind
    length: timedelta | None = None  # of a pause
    agreed: list[str]  # ships; the first made the offer


class Entrant(Stored):
    """Someone who has held a ship in a match. Unlike a seat, this stays when they leave or hand it on."""

    user: int | None  # None once they are forgotten
    captain: str = ""
    first_ship: str
    starter: bool  # or else a newcomer, who took a ship over
    rounds: int = 0
    rounds_taken_part: int = 0  # those in which they at least opened the panel
    rounds_played: int = 0  # those in which they gave the orders
    strength: tuple[float, float] | None = None  # of someone forgotten, until the match ends
    # Once a rated match has ended, their points and the change, or why there is none:
    points: int | None = None
    change: int | None = None
    withheld: Literal["too_few_rounds", "never_played"] | None = None


class TournamentTag(Stored):
    """The tournament that a duel is part of. In such a duel only its two captains ever fly."""

    id: int
    name: str
    places: int | None = None  # the size of a knockout's stage: 2 for the final


class Header(Stored):
    """A match's place and status. They are columns, so an unreadable match can be listed and stopped."""

    id: int = 0
    guild: int | None  # None, with `channel`, for a practice match
    channel: int | None
    maker: int | None
    language: Language
    status: Status = "lobby"
    pause: Pause | None = None
    round: int = 0
    home: int | None = None  # for a match with a thread of its own: the channel that keeps its line
    lesson: int | None = None  # for an attempt at one of the lessons, which is practice too

    @property
    def awaits_thread(self) -> bool:
        """Whether its thread is still to be made. Until then it shares its channel with other matches."""
        return self.home is not None and self.home == self.channel

    @property
    def practice(self) -> bool:
        return self.guild is None

    @property
    def under_way(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class Match(Header):
    options: Options
    origin: Origin = "moderator"
    closure: Closure | None = None
    rematch: int | None = None  # the latest that was called after this match
    tournament: TournamentTag | None = None
    forfeits: dict[str, Forfeit] = {}  # by ship
    ruling: str | None = None  # of a moderator, on a tournament's duel: the winning ship, or "draw"
    seats: list[Seat] = []
    commitment: str = ""
    start: Position | Sky | None = None  # as this round began
    conceded: list[str] = []  # since then
    opened_at: AwareDatetime  # of this round
    deadline: AwareDatetime  # of this round, or when the lobby closes
    paused_at: AwareDatetime | None = None
    paused_until: AwareDatetime | None = None  # for a pause that the captains agreed on
    offer: Offer | None = None
    offers_made: int = 0  # numbers offers and invitations to a ship, so that an old button is known
    forced: bool = False  # a moderator has closed this round
    silent_rounds: int = 0
    had_ai: bool = False  # at its start
    entrants: list[Entrant] = []
    ruled_unrated: Unrated | None = None  # at its start or end; to read it, use `why_unrated`
    owed: float = 0  # seconds of downtime not yet added to the deadline

    @property
    def sky(self) -> Sky:
        if self.start is None:
            raise ValueError(f"match {self.id} has not started")
        sky: Sky = self.start
        for ship_id in self.conceded:
            sky = concede(sky, ship_id, [])
        return sky

    @property
    def by_invitation(self) -> bool:
        """Whether its lobby keeps the seats for named captains, and starts once they have accepted."""
        return self.origin in ("challenge", "rematch")

    @property
    def settled_unfought(self) -> bool:
        """Whether it is a tournament's duel that a forfeit or a ruling has ended."""
        return bool(self.forfeits or self.ruling)

    @property
    def names(self) -> Names:
        return {seat.ship: Name(seat.ship_name, seat.captain) for seat in self.seats}

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.captains() if seat.user == user), None)

    def captains(self) -> list[Seat]:
        """Return the present seat of each human captain, aloft or fallen."""
        return [seat for seat in self.seats if seat.user and not seat.moved_on]

    def seat_offered(self, invitation: int) -> Seat | None:
        """Return the seat that this invitation hands over, if it is still open."""
        seats = self.humans_aloft() if self.under_way else []
        return next((seat for seat in seats if seat.invitation == invitation), None)

    def entrant(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)

    def entrant_users(self) -> list[int]:
        return [entrant.user for entrant in self.entrants if entrant.user]

    def ai_from_start(self) -> list[Seat]:
        """Return the AI's seats, without those that it took over from a starting captain."""
        human = {entrant.first_ship for entrant in self.entrants if entrant.starter}
        return [seat for seat in self.seats if seat.ai and self.had_ai and seat.ship not in human]

    def seats_aloft(self) -> list[Seat]:
        sky = self.sky
        return [seat for seat in self.seats if sky.ship(seat.ship).aloft]

    def humans_aloft(self) -> list[Seat]:
        return [seat for seat in self.seats_aloft() if seat.user]
