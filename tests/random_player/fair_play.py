"""More promises: who may see and do what, that a no holds, and that results are right everywhere.

Who has which right is worked out from the simulator's own state, and never by asking the bot.
"""

import re
from datetime import datetime, timedelta

from simcord.backend.command_access import command_access

from bot.chat.panel_taps import PANEL_ACTIONS
from bot.standings.rating import team_of
from tests.chat.every_request import ABOUT_NO_ONE_MATCH, FOR_MODERATORS, OPEN_TO_ALL
from tests.world import MODERATING

_MOVES_THE_DEADLINE = ("/battle extend", "/battle pause", "/battle resume", "tap extend")


class FairPlay:
    def __init__(self, community):
        self.community, self.backend = community, community.backend
        self.noes = {}  # It holds until when one person may not invite another.

    def has_sight(self, user, venue):
        member = self.backend.guilds[venue.guild].members.get(user)
        if member is None:
            return False
        if (
            member.timed_out_until
            and datetime.fromisoformat(member.timed_out_until) > self.community.env.now()
        ):
            return False
        place = self._place(venue)
        return place is None or self.community.can_enter(self.community.human(user), place)

    def moderates(self, user, venue):
        declared = {"id": 1, "default_member_permissions": MODERATING.value}
        if not self.has_sight(user, venue):
            return False
        if (place := self._place(venue)) is None:
            return self.community.human(user).moderator
        return command_access(self.backend, declared, user_id=user, channel_id=place).allowed

    def _place(self, venue):
        return next((x for x in (venue.channel, venue.home) if x in self.backend.channels), None)

    def _changed(self, outcome):
        """The server's matches that a person's step has moved on, as they were before it."""

        def gist(match):
            return match.status, match.round, match.offer, match.venue.channel, [x.user for x in match.seats]

        # Only what follows from the step itself counts, and not what the bot had yet to do.
        if not outcome.step.human or "crash" in outcome.step.detail or outcome.before.queued:
            return []
        live = outcome.before.having("lobby", "running", "paused")
        return [x for x in live if x.venue.guild and gist(x) != gist(outcome.after.matches[x.id])]

    def check_sight_is_needed(self, outcome):
        step = outcome.step
        for match in self._changed(outcome):
            leaves = step.kind.removeprefix("tap ").removeprefix("/") in OPEN_TO_ALL
            assert leaves or match.tournament or self.has_sight(step.human.id, match.venue), (
                f"match {match.id} was changed by someone who has no sight of it"
            )
        for version in outcome.answers:
            for sent in version.having(*PANEL_ACTIONS, "board", "replay", "review_page", "play_from"):
                match = outcome.after.matches.get(sent.control.match)
                if match and match.venue.guild:
                    assert self.has_sight(step.human.id, match.venue), f"match {match.id} was shown"

    def check_news_goes_only_to_those_with_sight(self, outcome):
        # When Discord does not say, or time passes and ends a time-out, the judge here is unsure too.
        if self.backend.faults or not outcome.step.human:
            return
        for version in outcome.written:
            for sent in version.having("ready", "unfollow") if version.mark and version.reader else ():
                venue = outcome.after.matches[sent.control.match].venue
                place = venue.guild and self._place(venue)
                if place and self.community.can_enter(self.backend.bot_user, place):
                    assert self.has_sight(version.reader, venue), f"a DM gave sight: {version.text}"

    def check_power_is_needed_where_the_match_is(self, outcome):
        step = outcome.step
        if step.kind.startswith("/battle") or step.kind.removeprefix("tap ") in FOR_MODERATORS:
            for match in self._changed(outcome):
                assert match.tournament or self.moderates(step.human.id, match.venue), (
                    f"match {match.id} was moderated from elsewhere"
                )

    def check_a_command_keeps_to_its_place(self, outcome):
        step = outcome.step
        if not step.kind.startswith("/") or step.kind[1:] in ABOUT_NO_ONE_MATCH or "match=" in step.detail:
            return
        here = [
            match.id
            for match in outcome.before.matches.values()
            if match.venue.channel == step.channel and (match.under_way or match.venue.home)
            if not match.venue.awaits_thread
        ]
        for match in self._changed(outcome) if here and step.kind != "/battle resume" else ():
            assert match.id in here, f"a command in the place of match {here} changed match {match.id}"

    def check_a_no_holds(self, outcome):
        step, before, now = outcome.step, outcome.before.matches, outcome.after.now
        unblocks = step.kind == "tap unblock" or re.search("unblock[=:]", step.detail)
        if outcome.restored or step.kind in ("clock step", "tap forget_now") or unblocks:
            self.noes.clear()
        for match in outcome.after.having("lobby"):
            for seat in match.seats if match.id not in before and not outcome.restored else ():
                asked_again = seat.invited and now < self.noes.get((match.maker, seat.user), now)
                assert not asked_again, f"match {match.id} invites someone who has said no"
        if step.kind in ("tap decline_seat", "tap block_seat"):
            old = before.get(step.control.control.match)
            if old and old.status == "lobby" and (seat := old.seat_of(step.human.id)) and seat.invited:
                days = 1 if step.kind == "tap decline_seat" else 10_000
                if outcome.after.matches[old.id] != old:
                    self.noes[old.maker, step.human.id] = now + timedelta(days=days)

    def check_the_ai_keeps_nobody_waiting(self, outcome):
        for match in [] if outcome.after.queued else outcome.after.having("running"):
            assert match.humans_aloft(), f"match {match.id} runs on with no human"

    def check_panels_follow_their_deadline(self, outcome):
        if outcome.step.kind not in _MOVES_THE_DEADLINE or outcome.after.queued or self.backend.faults:
            return
        for old, new in outcome.continuing():
            moved = (old.status, old.timing.deadline) != (new.status, new.timing.deadline)
            for seat in new.humans_aloft() if moved and new.under_way and new.venue.guild else ():
                round, message = outcome.after.people[seat.user].open_panels.get(new.id, (None, None))
                panel = self.community.messages.latest.get(message)
                if round == new.round and panel and self.has_sight(seat.user, new.venue):
                    due = {str(int(new.timing.deadline.timestamp()))} if new.status == "running" else set()
                    shown = set(re.findall(r"<t:(\d+):R>", panel.text))
                    assert shown <= due, f"match {new.id}: a panel counts down to {shown}, not {due}"

    def check_results_agree_with_their_tournaments(self, outcome):
        after = outcome.after
        stored = {(row["match"], row["user"]): row["result"] for row in after.results}
        for cup in after.tournaments.values():
            for pairing in cup.pairings:
                result = pairing.result
                for seed in pairing.seeds if result and result.how in ("battle", "ruling") else ():
                    if user := cup.contestant(seed).user:
                        due = "drawn" if result.drawn else "won" if result.winner == seed else "lost"
                        found = stored.get((pairing.duels[-1].match, user))
                        assert found == due, f"tournament {cup.id}: seed {seed} has {due}, not {found}"

    def check_nobody_gains_unopposed(self, outcome):
        for row in outcome.after.results:
            if (row["change"] or 0) > 0 and row["result"] == "won":
                match = outcome.after.matches[row["match"]]
                others = [x for x in match.scoring.entrants if team_of(match, x) != row["team"]]
                assert any(x.rounds_played for x in others), f"match {match.id} paid for an idle opponent"
