"""What must hold after every step. Each promise is a method whose name starts with `check_`."""

import json
import logging
import re
from collections import Counter, defaultdict
from datetime import timedelta

from pydantic import TypeAdapter
from simcord.results import to_discord_message

from bot.chat.panel_taps import PANEL_ACTIONS
from bot.engine.audit import first_difference
from bot.engine.formats import load_record
from bot.engine.parts import per_part
from bot.engine.record import PlayedRound
from bot.matches.attendance import closed_early, to_remind
from bot.solo.retries import MOST_OPEN
from bot.standings.points import points_of
from bot.store.downtime import SURELY_DOWN
from tests.random_player.daily_promises import DailyPromises, is_daily
from tests.random_player.fair_play import FairPlay
from tests.random_player.goal_promises import GoalPromises
from tests.random_player.snapshot import rows
from tests.world import check_limits

_PLAYED = TypeAdapter(PlayedRound)
_ROUND_TOLD = re.compile(r"## (?:Round|Runda) (\d+)$", re.MULTILINE)
_NOTE = re.compile(r"Xq\d+z")  # The random player types such notes into forms.
_UNFINISHED_TEXT = re.compile(r"\bNone\b(?! can| of)|<[@#]0?>|(?<!\\)\{(?!name\})[a-z_]+\}")
_LONGEST_WAIT = timedelta(days=400)  # Rounds may be extended, but not by a wrong clock's year and more.


class Promises:
    def __init__(self, community):
        self.community, self.messages = community, community.messages
        self.database = community.world.settings.database
        self.numbers = defaultdict(set)  # It holds every number ever seen in each table.
        self.marked = {}  # The message that bears each mark.
        self.told = {}  # It holds the post of each match and round.
        self.notes = {}  # It holds the match and the team of each note.
        self.fair_play = FairPlay(community)
        self.daily = DailyPromises(community)
        self.goals = GoalPromises(community)
        self.forgotten = set()
        self.published = set()  # These seeds have been published.
        self.untold_before = defaultdict(int)  # A mishap may have cost a match the posts before this round.

    async def check(self, outcome):
        if outcome.step.kind == "restore of a snapshot" and self._unnoticed(outcome.step.detail):
            # No message that the bot can read shows it, so the numbers go on from the snapshot's.
            self.numbers.clear()
            self.marked.clear()
        for judge in (self, self.fair_play, self.daily, self.goals):
            for name, promise in vars(type(judge)).items():
                if name.startswith("check_"):
                    promise(judge, outcome)
        await self.records_verify(outcome)

    def _unnoticed(self, backup):
        sql = "SELECT value FROM facts WHERE name = 'restored_at'"
        return rows(self.database, sql) == rows(self.community.folder / backup, sql)

    def check_nothing_went_wrong(self, outcome):
        assert not self.community.env.errors, self.community.env.errors
        for record in outcome.logged:
            line = logging.Formatter().format(record)
            assert record.levelno < logging.ERROR and "400 " not in line, f"the bot logged: {line}"
        assert not [match.id for match in outcome.after.matches.values() if match.pause == "fault"]

    def check_answered_privately(self, outcome):
        if result := outcome.result:
            assert result.acknowledged, "an interaction was not acknowledged"
            answers = [answer for answer in outcome.answers if answer.text or answer.stored.attachments]
            assert result.modal or answers, "an interaction was left without an answer"
            assert all(answer.reader == outcome.step.human.id for answer in answers), "an answer is public"

    def check_messages_are_whole(self, outcome):
        for version in outcome.written:
            assert not _UNFINISHED_TEXT.search(version.text), f"a text is unfinished: {version.text}"
            pings = version.stored.mention_everyone or version.stored.ping_role_ids
            assert not pings, f"a message pings a crowd: {version.text}"
            if self.messages.exists(version):
                check_limits(to_discord_message(self.community.env, version.stored))

    def check_orders_are_kept_and_played(self, outcome):
        """Only a captain changes their draft or takes Ready back, and the draft is what is played."""
        step = outcome.step
        for old, new in outcome.continuing():
            assert new, f"match {old.id} has vanished"
            for seat in old.humans_aloft():
                key, now = (old.id, seat.ship), next(s for s in new.seats if s.ship == seat.ship)
                draft, own = outcome.before.drafts[key], step.human and step.human.id == seat.user
                if now.user != seat.user:
                    continue
                if played := self._played(old):
                    self._check_played(*played, seat, draft)
                elif not own and key in outcome.after.drafts:
                    assert outcome.after.drafts[key] == draft, f"{key}: someone else changed the draft"
                    assert now.this_round.ready >= seat.this_round.ready, f"{key}: a confirmed Ready is lost"
                if (
                    step.kind == "tap ready"
                    and own
                    and not seat.this_round.ready
                    and now.this_round.ready
                    and not played
                ):
                    shown = step.control.control.value.partition("+")[0]
                    assert shown == draft.fingerprint, f"{key}: Ready confirmed orders that were not shown"

    def _played(self, match):
        sql = "SELECT played, absences FROM rounds WHERE match = ? AND round = ?"
        for row in rows(self.database, sql, match.id, match.round):
            return _PLAYED.validate_json(row["played"]), json.loads(row["absences"])
        return None

    def _check_played(self, played, absences, seat, draft):
        if seat.ship in absences["flown"]:
            assert not seat.this_round.ready, f"the AI overruled the confirmed orders of {seat.ship}"
        elif seat.ship in played.orders:
            assert played.orders[seat.ship] == draft.sheet, f"{seat.ship} played other orders than its own"
        elif seat.ship in played.crews:
            assert per_part(played.crews[seat.ship]) == per_part(draft.crew), f"{seat.ship} has another crew"

    def check_secrets_are_kept(self, outcome):
        step, after = outcome.step, outcome.after
        if step.kind == "form noted" and _NOTE.fullmatch(step.typed):
            for (number, ship), draft in after.drafts.items():
                if draft.note and draft.note.text == step.typed:
                    self.notes[step.typed] = number, after.matches[number].sky.ship(ship).team
        # A seed that a restore has brought back was published already, and no longer rolls any die.
        # The seed of a daily battle is everyone's, and is never published.
        ended = {match.id for match in after.matches.values() if match.over and not is_daily(match)}
        self.published |= {seed for number, seed in after.seeds if number in ended}
        sealed = [seed.hex() for _, seed in after.seeds if seed not in self.published]
        for version in outcome.written:
            assert not any(seed in version.text for seed in sealed), "a seed was shown before the end"
            for sent in version.having(*PANEL_ACTIONS):
                holders = self._holders(outcome, sent.control.match, lambda s, c=sent.control: s.id == c.ship)
                assert version.reader in holders, f"a panel reached someone else: {sent.control}"
            for number, team in filter(None, map(self.notes.get, _NOTE.findall(version.text))):
                mates = self._holders(outcome, number, lambda ship, team=team: ship.team == team)
                assert version.reader in mates, f"a team's note reached someone else: {version.text}"

    def _holders(self, outcome, number, wanted):
        states = filter(None, [outcome.before.matches.get(number), outcome.after.matches.get(number)])
        return {s.user for m in states if m.battle for s in m.captains() if wanted(m.sky.ship(s.ship))}

    def check_the_dice_are_unpublished(self, outcome):
        for number, seed in dict(outcome.after.seeds).items():  # Only the latest seed of each match is kept.
            under_way = outcome.after.matches[number].under_way
            assert not (under_way and seed in self.published), f"match {number} runs on a published seed"

    def check_only_what_is_over_is_reviewed(self, outcome):
        matches = outcome.after.matches
        offered = {
            sent.control.match
            for version in outcome.written
            for sent in version.having("review", "review_page", "play_from")
        }
        for number in outcome.after.reviewed | offered:
            assert number in matches, f"the review of match {number} has outlived it"
            assert matches[number].over, f"match {number} has a review, and is under way"
        if outcome.step.kind in ("tap review", "tap review_page", "tap play_from"):
            match = matches.get(outcome.step.control.control.match)
            framed = [x for x in outcome.answers if x.text.startswith("##")]
            assert not framed or (match and match.over), f"a match under way was reviewed: {framed[0].text}"

    def check_retries_are_few_and_private(self, outcome):
        retries = [x for x in outcome.after.matches.values() if x.solo and x.solo.kind == "retry"]
        open_of = Counter(match.maker for match in retries if match.under_way)
        assert max(open_of.values(), default=0) <= MOST_OPEN, f"retries pile up: {open_of}"
        for match in retries:
            named = {seat.user for seat in match.seats} | {seat.named_by for seat in match.seats}
            assert named | {match.options.attached_by} <= {match.maker, None}, (
                f"match {match.id} names others"
            )

    def check_no_number_is_used_twice(self, outcome):
        for table in ("matches", "tournaments"):
            before, after = getattr(outcome.before, table), getattr(outcome.after, table)
            new = set() if outcome.restored else after.keys() - before.keys()
            assert not new & self.numbers[table], f"{table}: {new} was used before"
            self.numbers[table] |= after.keys()
        for version in outcome.written:
            if version.first and version.mark:
                earlier = self.marked.setdefault(version.mark, version)
                again = earlier is not version and self.messages.exists(earlier)
                assert not again, (
                    f"a message arrived twice, or its number was used again: {version.text}"
                    f" in {earlier.stored.channel_id} and {version.stored.channel_id}"
                )

    def check_each_round_is_posted_once(self, outcome):
        after = outcome.after
        if outcome.restored:  # The round that a match is back at is posted afresh, and later ones anew.
            self.told.clear()
            self.untold_before |= {match.id: match.round for match in after.matches.values()}
        for version in outcome.written:
            told = _ROUND_TOLD.match(version.text)
            if told and version.first and version.mark and version.having("rules"):
                key = version.having("rules")[0].control.match, int(told[1])
                earlier, self.told[key] = self.told.get(key), version
                same_place = earlier and earlier.stored.channel_id == version.stored.channel_id
                assert not (same_place and self.messages.exists(earlier)), f"{key} was posted twice"
        waiting = {item["match"] for item in after.queued if item["place"] != "member"}
        for match in after.having("running"):
            if match.venue.guild and match.id not in waiting:  # A practice's DM may be closed.
                rounds = range(max(1, self.untold_before[match.id]), match.round)
                untold = [round for round in rounds if (match.id, round) not in self.told]
                assert not untold, f"match {match.id}: rounds {untold} were never posted"

    def check_nothing_is_frozen(self, outcome):
        after, now = outcome.after, outcome.after.now.timestamp()
        for match in after.having("lobby", "running"):
            due = after.due[match.id]
            assert due and now - 1 < due < now + _LONGEST_WAIT.total_seconds(), f"match {match.id}: due {due}"
            assert not (match.battle and closed_early(match)), f"match {match.id}: all are ready, in vain"
        for item in after.queued:
            if item["not_before"] is None:
                match = after.matches.get(item["match"])
                assert not match or match.status == "paused", f"a message is held for nothing: {item}"
        first = {(x["place"], x["address"]): x for x in reversed(after.queued) if x["not_before"] is not None}
        for (place, _), item in first.items():
            longest = 49 * 3600 if place == "member" else 3600  # A new captain's quiet hours are waited out.
            if item["kind"] == "RenameThread":  # A title that Discord refuses is tried again a day later.
                longest += 24 * 3600
            assert now - 1 < item["not_before"] < now + longest, f"stuck: {item}"

    def check_no_time_is_taken(self, outcome):
        """A round keeps the time that it had, whatever a tap, an outage or a step of the clock does."""
        if outcome.step.kind == "wait":
            return
        passed = SURELY_DOWN * (2 if outcome.step.kind == "clock step" else bool(outcome.step.down))
        for old, new in outcome.continuing():
            left = old.timing.deadline - (
                old.timing.paused_at if old.status == "paused" else outcome.before.now
            )
            if new.status == "running" and to_remind(old) and left > passed:
                if new.round == old.round:
                    lost = left - (new.timing.deadline - outcome.after.now)
                    assert lost <= passed + timedelta(seconds=5), f"match {old.id} lost {lost}"
                elif outcome.step.down:
                    assert not any(s.absence.missed for s in new.seats), (
                        f"match {old.id} was played in an outage"
                    )

    def check_seats_make_sense(self, outcome):
        for match in outcome.after.having("lobby", "running", "paused"):
            users = [seat.user for seat in match.captains()]
            assert len(users) == len(set(users)), f"match {match.id}: someone holds two ships"
            seats = match.seats_aloft() if match.battle else match.seats
            assert all(bool(s.user) != bool(s.ai) for s in seats), f"match {match.id}: a ship is unmanned"
            drafted = {ship for number, ship in outcome.after.drafts if number == match.id}
            aloft = {seat.ship for seat in match.humans_aloft()} if match.battle else set()
            assert drafted == aloft, f"match {match.id}: drafts for {drafted}, captains in {aloft}"

    def check_the_absent_get_no_dm(self, outcome):
        for version in outcome.written:
            if version.first and version.mark and version.reader and not outcome.restored:
                ends = [(at.people.get(version.reader), at.now) for at in (outcome.before, outcome.after)]
                away = all(person and person.is_away(now) for person, now in ends)
                playing = any(
                    (seat := match.seat_of(version.reader)) and not seat.absence.until
                    for at in (outcome.before, outcome.after)
                    for match in at.matches.values()
                    if not (match.over and outcome.before.matches.get(match.id, match).over)
                )
                of_tournament = version.text.startswith("🏆")  # Being away does not cover tournaments.
                assert playing or of_tournament or not away, f"someone who is away got a DM: {version.text}"

    def check_the_ladder_adds_up(self, outcome):
        after = outcome.after
        assert not after.miscounted, "the kept sums differ from the results"
        counted = {(row["match"], row["user"]) for row in after.results}
        for match in {number: after.matches[number] for number, _ in counted}.values():
            assert match.status == "finished" or match.settled_unfought, f"match {match.id} is counted"
        for match in after.having("finished"):
            starters = {(match.id, e.user) for e in match.scoring.entrants if e.user and e.starter}
            due = set() if match.mode.self_paced else starters
            assert starters & counted == due, f"match {match.id} was not counted for the right captains"
        changes = defaultdict(list)
        for row in after.results:
            if row["change"] is not None:
                changes[row["guild"], row["season"], row["user"]].append(row["change"])
        closed = Counter(row["guild"] for row in after.seasons)
        ladder = {
            (r["guild"], r["season"], r["user"]): (r["points"], r["matches"]) for r in after.season_places
        }
        for row in after.ratings:
            points = points_of((row["mu"], row["sigma"]))
            ladder[row["guild"], closed[row["guild"]] + 1, row["user"]] = points, row["matches"]
        earned = {key: (1000 + sum(each), len(each)) for key, each in changes.items()}
        assert ladder == earned, f"the ladder shows {ladder}, but the results give {earned}"

    def check_the_forgotten_are_gone(self, outcome):
        """Until they act again, or someone names them."""
        step = outcome.step
        self.forgotten = {h for h in self.forgotten if h is not step.human and str(h.id) not in step.detail}
        if step.kind in ("restore on a new machine", "restore of a snapshot"):
            self.forgotten.clear()  # The newest list of the erased is lost with the data folder.
        if step.kind == "tap forget_now":
            self.forgotten.add(step.human)
        stored = repr(self._everything()) if self.forgotten else ""
        for human in self.forgotten:
            for trace in (str(human.id), human.user.name):
                at = stored.find(trace)
                assert at < 0, f"{human} was forgotten, but is in {stored[max(0, at - 200) : at + 100]}"

    def _everything(self):
        tables = rows(
            self.database, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'rounds'"
        )
        return [(table["name"], rows(self.database, f"SELECT * FROM {table['name']}")) for table in tables]

    def check_each_pairing_is_made_once(self, outcome):
        after = outcome.after
        for cup in after.tournaments.values():
            pairs = [pairing.seeds for pairing in cup.pairings]
            assert len(pairs) == len(set(pairs)), f"tournament {cup.id} has made a pairing twice"
            duels = {m.id: m for m in after.matches.values() if m.tournament and m.tournament.id == cup.id}
            listed = sorted(duel.match for pairing in cup.pairings for duel in pairing.duels)
            assert listed == sorted(duels), f"tournament {cup.id} lists {listed}, but has {sorted(duels)}"
            live = {number for number, duel in duels.items() if not duel.over}
            assert live == {x.open_duel.match for x in cup.pairings if x.open_duel}, (
                f"tournament {cup.id}: {live}"
            )
            assert bool(live) == (cup.status == "running"), f"tournament {cup.id} is {cup.status} with {live}"
            for number in live:
                assert not any(seat.ai for seat in duels[number].seats), f"the AI flies in duel {number}"

    async def records_verify(self, outcome):
        for version in outcome.written:
            if version.stored.attachments and self.messages.current(version):
                for file in to_discord_message(self.community.env, version.stored).attachments:
                    if file.filename.endswith(".json"):
                        difference = first_difference(load_record((await file.read()).decode()))
                        assert difference is None, f"{file.filename} does not verify: {difference}"
