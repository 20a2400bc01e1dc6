import pytest

from tests.pictures import no_pictures  # noqa: F401
from tests.world import DAY, HOUR


@pytest.mark.parametrize("early", [False, True])
async def test_a_result_is_told_once_when_the_captain_is_back(world, early):
    a, b = await world.battle()
    await a.run("airship away", time="1 h")
    await b.concede()
    await a.run("airship away", time="3 h")
    await b.run("airship away", time="1 h")  # who has been told already
    await world.restart()
    await world.wait(2 * HOUR)
    assert not a.dms_saying("You win")

    if early:
        await a.run("airship away", time="off")
        assert a.dms_saying("You win")
    await world.wait(DAY // 4)
    assert (len(a.dms_saying("You win")), len(b.dms_saying("You lose"))) == (1, 1)
