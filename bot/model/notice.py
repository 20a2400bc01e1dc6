"""A short announcement about a match, as data. It is put into words when it is sent."""

from datetime import datetime, timedelta
from typing import Literal

from bot.model.match import Pause, Stored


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
        "lobby_expired",
        "lobby_cancelled",
        "lobby_lost",
        "no_thread",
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
