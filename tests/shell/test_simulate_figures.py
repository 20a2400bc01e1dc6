from dataclasses import replace

from bot.ai import play_battle
from bot.engine import HouseRules, Sheet
from bot.shell.simulate.figures import Habits, ShipTally, Tally, figures, tally


def idle(position, ship_id, rng):
    return Sheet()


def starts_in(round):
    return lambda position, ship_id, rng: Sheet(set={"furnace": 1} if position.round >= round else {})


def test_four_still_rounds_running_are_a_stall_and_three_are_not():
    rules = HouseRules(round_limit=6)
    stalled, moving = (tally(play_battle([idle, starts_in(n)], "auto", rules, 0)) for n in (5, 4))
    assert (stalled.stalled, moving.stalled) == (True, False)
    still = ShipTally(6, 0, (), set_sails=False, doused=False, repaired=False)
    assert moving == Tally(None, 6, None, False, (still, replace(still, squares=3)))


def test_a_battle_is_tallied_as_its_record_tells_it():
    record = play_battle(["normal"] * 3, "auto", HouseRules(), 1)
    kinds = [{event.kind for event in played.events} for played in record.rounds]
    found = tally(record)
    assert "shot" in kinds[found.first_shot]
    assert not any("shot" in each for each in kinds[: found.first_shot])
    assert found.quiet_rounds == sum("shot" not in each for each in kinds[1:])
    assert (
        found.first_fallen_waits == sum(len(played.position.aloft()) < 3 for played in record.rounds) - 1 > 0
    )
    doused = {event.ship for _, event in record.events() if event.kind == "doused"}
    assert [ship.doused for ship in found.ships] == [ship in doused for ship in "ABC"]


def test_medians_leave_out_battles_in_which_the_thing_never_happened():
    busy = ShipTally(4, 12, (5, 8), set_sails=True, doused=True, repaired=False)
    lazy = ShipTally(6, 3, (), set_sails=False, doused=True, repaired=False)
    found = figures(
        [Tally(2, 1, 7, False, (busy,)), Tally(5, 2, None, False, (lazy,)), Tally(None, 9, None, True)]
    )
    assert (found.first_shot, found.battles_without_a_shot, found.quiet_rounds) == (3.5, 1, 4)
    assert (found.first_fallen_waits, found.stalls) == (7, 1)
    assert found.habits == Habits(speed=1.5, shot_distance=6.5, sails=0.5, dousing=1, repairs=0)
