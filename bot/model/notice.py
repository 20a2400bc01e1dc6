"""A short announcement about a match, as data. It is put into words when it is sent."""

from datetime import datetime, timedelta
from typing import Literal

from bot.model.match import Forfeit, OfferKind, Pause, Stored

OfferNews = Literal["offered", "offer_agreed", "offer_declined", "offer_withdrawn"]
# What captains arrange among themselves.
Arrangement = Literal[
    OfferNews,
    "called_off",
    "going_away",
    "ship_offered",
    "ship_for_you",
    "ship_declined",
    "ship_kept",
    "handed_over",
]


class Notice(Stored):
    what: Literal[
        "paused",
        "resumed",
        "extended",
        "forced",
        "replaced",
        "conceded",
        "away",
        "back",
        "left_server",
        "forgotten",
        "time_given_back",
        "time_reset",
        "restored",
        "lobby_expired",
        "lobby_cancelled",
        "lobby_lost",
        "no_thread",
        "last_warning",
        "forfeited",
        Arrangement,
        # Only ever told to one captain:
        "you_fell",
        "result",
        "goes_on",
        "moved",
        "ship_given",
        "ship_taken",
        "invited",
        "declined",
        "removed",
        "lobby_yours",
    ]
    ship: str | None = None
    pause: Pause | None = None
    deadline: datetime | None = None
    amount: timedelta | None = None
    until: datetime | None = None  # when an absence or a pause ends
    forfeit: Forfeit | None = None
    offer: OfferKind | None = None
    number: int = 0  # of an offer, or of an invitation to a ship
    ships: tuple[str, ...] = ()  # yet to answer an offer
    round: int | None = None
    commitment: str | None = None  # of a new seed
