"""What must hold of melees, fixed sides, stars and shelves after every step."""

from collections import Counter

from bot.matches.lobby.shelving import SHELF_HOLDS
from tests.random_player.snapshot import rows


class GoalPromises:
    def __init__(self, community):
        self.database = community.world.settings.database

    def check_nobody_sits_out_a_melee(self, outcome):
        for match in outcome.after.having("running", "paused"):
            if match.sky.melee:
                sql = "SELECT value FROM rounds, json_each(played, '$.conceded') WHERE match = ?"
                conceded = {row["value"] for row in rows(self.database, sql, match.id)}
                out = {ship.id for ship in match.sky.ships if not ship.aloft}
                assert out == conceded | {*match.battle.conceded}, f"match {match.id}: {out} sit out"

    def check_fixed_sides_are_kept(self, outcome):
        for match in outcome.after.having("lobby", "running", "paused"):
            scenario, ships = match.options.scenario, [seat.ship for seat in match.seats]
            assert len(ships) == len(set(ships)), f"match {match.id}: two seats have one ship"
            if scenario.sides and match.battle:
                assert tuple(ship.team for ship in match.sky.ships) == scenario.sides
                assert ships == [ship.id for ship in match.sky.ships], f"match {match.id}: seats {ships}"
            elif scenario.sides:
                assert set(ships) <= set(scenario.open_ships), f"match {match.id}: seats {ships}"

    def check_stars_come_from_winning_and_stay(self, outcome):
        before, after = outcome.before, outcome.after
        for user, person in () if outcome.restored else after.people.items():
            had = before.people[user].stars if user in before.people else {}
            assert all(person.stars.get(key, 0) >= stars for key, stars in had.items()), "stars were lost"
            for key, _ in person.stars.items() - had.items():
                flown = [x for x in after.having("finished") if x.options.mission == key]
                assert any(x.scoring.entrant(user) for x in flown), f"{user} has stars for nothing"

    def check_a_shelf_is_its_servers_own(self, outcome):
        shelves = {row["id"]: row["guild"] for row in rows(self.database, "SELECT id, guild FROM shelf")}
        assert max(Counter(shelves.values()).values(), default=0) <= SHELF_HOLDS
        for version in outcome.written:
            for sent in version.having("lobby_scenario"):
                match = outcome.after.matches.get(sent.control.match)
                keys = [option["value"] for option in sent.part.get("options", ())]
                guilds = {shelves.get(int(key)) for key in keys if key.isdecimal()} - {None}
                assert not match or guilds <= {match.venue.guild}, "a lobby offers another server's scenario"
