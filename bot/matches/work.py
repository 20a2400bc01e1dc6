"""A match that is being changed, and the ways to queue the messages that tell of the change."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.matches.messages import LOBBY, AddToThread, Notice, Panel, Post, Redraw, Refresh, close_questions
from bot.model.match import Match, Seat
from bot.store import drafts, outbox, people
from bot.store.drafts import Draft, fresh_draft
from bot.store.outbox import Content, Destination
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class MatchWork:
    """A match inside the transaction that will save it. `unit_of_work` gives one."""

    tx: Transaction
    match: Match
    now: datetime

    @property
    def destination(self) -> Destination | None:
        """Where the match's posts go: its channel, or for a solo battle its maker's DM."""
        if channel := self.match.venue.channel:
            return Destination("channel", channel)
        return Destination("user", self.match.maker) if self.match.maker else None

    async def announce(self, content: Content, actor: int | None = None) -> None:
        """Queue something for where the match's posts go. `actor` is who did it, or whom it is about."""
        await self.queue(content, self.destination, actor=actor)

    async def send_to(self, user: int, content: Content) -> None:
        """Queue a DM that is dropped if the person's DMs are closed."""
        await self.queue(content, Destination("user", user))

    async def tell(self, user: int, content: Content, actor: int | None = None) -> None:
        """Queue a DM that becomes a mention in the channel if the person's DMs are closed."""
        to = Destination("user", user)
        await self.queue(content, to, actor=actor, reader=user, fallback=self.match.venue.channel)

    async def repeat(self, notice: Notice, to: Iterable[Seat], actor: int | None = None) -> None:
        """Tell captains what has just been announced, unless it was announced in their DM."""
        for seat in to:
            if seat.user and Destination("user", seat.user) != self.destination:
                await self.tell(seat.user, notice, actor)

    async def add_to_thread(self, user: int) -> None:
        """Have a new captain added to the match's thread, if it is played in one."""
        if self.match.venue.channel and not self.match.venue.awaits_thread:
            await self.queue(AddToThread(), Destination("member", user), reader=user)

    async def post(self) -> None:
        """Queue the post of the open round, or of the lobby."""
        await self.announce(Post(round=self.match.round if self.match.started else LOBBY))

    async def refresh(self, round: int | None = None) -> None:
        """Bring a post up to date, by default the newest: who is ready, and by when."""
        match = self.match
        if round is None:
            round = match.round if match.started else LOBBY
        # The lobby's post stays in the channel when the match moves into its thread.
        home = match.venue.home if round == LOBBY else None
        if not match.unreadable:
            await self.queue(Refresh(round=round), Destination("channel", home) if home else self.destination)

    async def refresh_line(self) -> None:
        """Bring up to date the line that a channel keeps of a match in a thread."""
        if self.match.venue.home and not self.match.venue.awaits_thread:
            await self.refresh(LOBBY)

    async def redraw_panels(self) -> None:
        """Bring the panels in the captains' DMs up to date, since their deadline has moved or stopped."""
        for seat in self.match.humans_aloft():
            if seat.user:
                await self.send_to(seat.user, Redraw(round=self.match.round, even_in_use=True))

    async def close_questions(self) -> None:
        """Have the buttons taken off the messages that can no longer be answered."""
        await close_questions(self.tx, self.match, self.now)

    async def end_offer(self) -> None:
        """End the open offer. It must not outlive the round, the status or the captains it was made with."""
        self.match.offer = None
        await self.close_questions()

    async def bring_own_ship(self, seat: Seat) -> None:
        """Give a seat's ship the name that its new captain last chose, if they have chosen one."""
        if seat.user and (name := (await people.load(self.tx, seat.user)).ship_name):
            seat.ship_name, seat.named_by = name, seat.user

    async def new_orders(self, seat: Seat, last: Draft | None = None) -> None:
        """Give a captain a new draft and a new panel for the open round. `last` is the one played."""
        assert seat.user
        seat.this_round.ready = False
        await drafts.save(self.tx, self.match.id, seat.ship, fresh_draft(self.match.sky, seat.ship, last))
        await self.send_to(seat.user, Panel(round=self.match.round))

    async def queue(self, content: Content, to: Destination | None, **details: int | None) -> None:
        if to and not self.match.mode.self_paced:
            await outbox.add(self.tx, content, to, self.now, match=self.match.id, **details)
