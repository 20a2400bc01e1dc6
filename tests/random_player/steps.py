"""What one step of the random player is, and what came of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from tests.random_player.community import Human
from tests.random_player.messages import Sent, Version
from tests.random_player.snapshot import Snapshot


@dataclass
class Step:
    kind: str  # Examples are "tap ready", "/airship away" and "restart".
    detail: str
    act: Callable[[], Awaitable]  # If a human acts, it returns simcord's result.
    human: Human | None = None
    channel: int | None = None
    control: Sent | None = None
    typed: str = ""  # This is typed into a form.
    down: float = 0  # The bot is out of reach for so many seconds.

    def __str__(self):
        return f"{self.human or 'the world'}: {self.kind} {self.detail}"


@dataclass
class Outcome:
    step: Step
    before: Snapshot
    after: Snapshot
    result: object
    written: list[Version] = field(default_factory=list)  # These were written during the step.
    logged: list = field(default_factory=list)

    @property
    def restored(self):
        return self.step.kind.startswith("restore")

    @property
    def answers(self):
        """What the bot wrote in answer to the human."""
        if self.result is None:
            return []
        record = self.result._interaction
        own = {record.message_id, *record.followup_ids}
        # A lesson is sent as a DM of its own.
        by_dm = [v for v in self.written if v.first and not v.mark and v.reader == self.step.human.id]
        return [version for version in self.written if version.stored.id in own or version in by_dm]

    def continuing(self):
        """Each match that was under way before the step, with what it is now."""
        pairs = (
            (match, self.after.matches.get(match.id)) for match in self.before.having("running", "paused")
        )
        return [] if self.restored else list(pairs)
