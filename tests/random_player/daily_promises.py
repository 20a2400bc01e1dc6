"""What the daily battle promises after every step."""

import re
from datetime import date, timedelta

from bot.solo.daily.tries import KEPT_FOR, counts, flown_out
from tests.random_player.snapshot import rows

_TITLE = re.compile(r"(?:Daily battle|Bitwa dnia), (\d+ \w+)")
_ENTERING = ("/airship daily", "tap daily", "tap daily_share")


def is_daily(match):
    return match.solo is not None and match.solo.kind in ("daily", "daily_again")


class DailyPromises:
    def __init__(self, community):
        self.community, self.database = community, community.world.settings.database
        self.posted = set()  # Each is a server and a date.

    def check_a_counted_score_never_changes(self, outcome):
        step, after = outcome.step, outcome.after
        for key, old in {} if outcome.restored else outcome.before.daily_tries.items():
            if new := after.daily_tries.get(key):
                assert new["counted_match"] == old["counted_match"], f"{key}: another try counts now"
                kept = (new["score"], new["rounds"]) == (old["score"], old["rounds"])
                assert old["score"] is None or kept, f"{key}: a score has changed"
            else:
                aged = after.now.date() - date.fromordinal(old["day"]) > KEPT_FOR - timedelta(days=1)
                assert aged or (step.kind == "tap forget_now" and step.human.id == old["user"]), (
                    f"{key} is lost"
                )

    def check_one_try_counts_and_gets_its_score(self, outcome):
        after = outcome.after
        counted = [match for match in after.matches.values() if counts(match) and match.maker]
        for match in counted:
            if row := after.daily_tries.get((match.maker, match.solo.number)):
                assert row["counted_match"] == match.id, f"match {match.id} is a second first try"
                assert (row["score"] is not None) == flown_out(match), f"match {match.id} has {row['score']}"

    def check_nobody_is_put_in_a_table_unasked(self, outcome):
        step = outcome.step
        for guild, _, user in (
            () if outcome.restored else outcome.after.daily_entries - outcome.before.daily_entries
        ):
            assert step.kind in _ENTERING and step.human.id == user, f"{user} was entered by {step}"
            assert user in self.community.backend.guilds[guild].members, f"{user} is not on server {guild}"

    def check_it_sends_no_dm_unasked_and_pings_nobody(self, outcome):
        human = outcome.step.human
        for version in outcome.written:
            if _TITLE.search(version.text):
                assert version.reader in (None, human and human.id), f"nobody asked for: {version.text}"
                assert version.reader or "<@" not in version.text, f"it mentions someone: {version.text}"

    def check_the_morning_post_comes_once(self, outcome):
        if outcome.restored or outcome.step.kind == "clock step":
            self.posted.clear()
        for version in outcome.written:
            if version.first and version.mark and version.having("daily_tables"):
                key = self.community.guild_of(version.stored.channel_id), _TITLE.search(version.text)[1]
                assert key not in self.posted, f"{key} was posted twice"
                self.posted.add(key)

    def check_the_secret_is_kept(self, outcome):
        for row in rows(self.database, "SELECT value FROM facts WHERE name = 'daily_secret'"):
            assert not any(row["value"] in version.text for version in outcome.written), (
                "the secret was shown"
            )
