"""Tournaments as captains and moderators see them."""

import json
import re

import pytest

from bot.store.maintenance import back_up
from tests.backend import rename, take_roles
from tests.resilience.mishaps import go_back, intercept, is_post
from tests.world import DAY, MINUTE, actions, controls, files, text

pytestmark = pytest.mark.usefixtures("no_lots")


async def sign_up(world, format, names="ABC"):
    await world.moderator.run("tournament new", name="Cup", format=format)
    captains = [world.person(name if len(name) > 1 else f"Captain {name}") for name in names]
    for captain in captains:
        await captain.tap("cup_join")
    return captains


async def start(world, format, names="ABC"):
    captains = await sign_up(world, format, names)
    await world.moderator.tap("cup_start")
    return captains


def post(world):
    [only] = world.posts("## 🏆 Cup\n")
    return only


async def test_a_knockout_from_sign_up_to_champion(world, pictures):
    a, b, c = await sign_up(world, "knockout", ["A", "B", "@everyone **C**"])
    first = post(world)
    assert "Only a moderator" in text(await a.run("tournament new", name="Mine", format="league"))
    assert "Only a moderator" in text(await a.tap("cup_start", first))
    c.close_dms()
    await world.moderator.tap("cup_start", first)

    [thread] = world.channel.threads
    opening = text(world.posts("Airship Battle · match", thread)[0])
    assert "**Cup** · Semi-final" in opening and "first mate keeps silent" in opening
    assert f"Captain B vs @\u200beveryone \\*\\*C\\*\\* <#{thread.id}>" in text(post(world))
    assert a.told("Bye") and b.dms_saying("your duel with") and world.posts(f"<@{c.id}> 🏆 Cup: your duel")
    before = await files(post(world))["standings.webp"].read()

    await c.confirm("airship concede", thread)
    assert "**Captain B** beats" in text(post(world)) and post(world).id == first.id
    assert await files(post(world))["standings.webp"].read() != before
    assert "standings.webp" in files(await a.run_in_dm("tournament standings"))
    await world.all_ready([a, b])
    await a.concede()
    [last] = world.posts("Captain B is the champion!")
    assert len(files(last)) == 2 and any(name.endswith(".gif") for name in files(last))
    assert "The champion is **Captain B**" in text(post(world)) and b.dms_saying("you are the champion")
    assert "Captain B" in text(await c.tap("replay", last))


async def test_a_league_with_a_ruling_a_rename_a_withdrawal_and_a_cancellation(world):
    a, b, c, d = await start(world, "league", "ABCD")
    mod = world.moderator
    assert len(world.channel.threads) == 6 and "head-to-head, then by most wins" in text(post(world))
    assert "Only a moderator" in text(await a.run("tournament result", winner=a.member))
    assert "Name the loser" in text(await mod.run("tournament result", winner=a.member))
    thread = next(x for x in world.channel.threads if "Captain A vs Captain D" in x.name)
    await mod.confirm("tournament result", thread, winner=d.member)
    assert world.posts(f"<@{mod.id}> rules that Captain D beats Captain A") and a.told("Ruled")
    ruled = "A moderator rules that **Captain D** wins"
    last = text(world.ending(thread))
    assert (
        ruled in last
        and a.dms_saying(ruled)
        and world.posts("Captain A vs Captain D · ⚖️ ruled by a moderator")
    )
    assert not [x for x in [*world.posts(channel=thread), *a.dms] if re.search("call.* off|cancel", text(x))]

    assert "Win · by a moderator's ruling · not rated" in text(await d.run("airship stats"))

    rename(world, d, "Admiral")
    world.delete(post(world))
    await d.run("tournament standings")
    assert "1. **Admiral** · 2 points (1-0-0)" in text(post(world))
    assert "**Admiral** beats Captain A (by a moderator's ruling)" in text(
        await b.tap("cup_page", post(world), value="1.1")
    )

    assert "Tournament duels go on" in text(await b.run("airship away", time="3d"))
    assert "Only a moderator" in text(await b.run("tournament withdraw", captain=c.member))
    await c.tap("cup_withdraw", await c.run_in_dm("tournament withdraw"))
    assert "4. **Captain C** · 0 points (0-0-3) · withdrawn" in text(post(world))
    assert b.dms_saying("you win your duel with Captain C (by withdrawal)")
    assert "you leave them" in text(await b.run("airship forget"))

    question = await mod.run("tournament cancel")
    await mod.tap("cup_cancel", question)
    assert "was called off" in text(post(world)) and a.dms_saying("calls the tournament off")
    assert not [number for number in range(1, 7) if (await world.match(number)).under_way]


async def test_questions_say_what_happens_and_the_final_is_corrected(world):
    a, b, c = await start(world, "knockout")
    mod = world.moderator
    for promises in (["played again"], ["Captain B will win it as the higher seed", "Captain C will be out"]):
        question = await mod.run("battle cancel", world.channel.threads[-1])
        assert all(x in text(question) for x in promises) and "no winner" not in text(question)
        await mod.tap("cancel_now", question)
    assert not c.dms_saying("nobody wins") and c.dms_saying("You are out")
    assert "Tournament duels go on" not in text(await c.run("airship away", time="3d"))

    final = world.channel.threads[-1]
    assert "Captain A will be the champion" in text(await b.run("tournament withdraw"))
    for _ in range(2):
        await world.all_ready([a, b])
    question = await b.run("airship concede", final)
    assert "Captain B will be out of the tournament. Captain A will be the champion." in text(question)
    await b.tap("concede_now", question)
    ending = world.ending(final)
    assert actions(ending) == ["review", "replay", "details"]
    assert controls(world.posts("is the champion!")[0], "replay")
    stored = world.env.backend.messages[final.id][ending.id]
    stored.components = json.loads(json.dumps(stored.components).replace("ab:replay:", "ab:rematch:"))
    assert "has no rematch" in text(await a.tap("rematch", world.ending(final)))

    await mod.run("tournament new", name="Next", format="league")
    assert "no longer be changed" in text(await mod.run("tournament result", winner=c.member, loser=b.member))
    question = await mod.run("tournament result", winner=b.member, loser=a.member)
    assert "Captain B will be the champion" in text(question)
    await mod.tap("cup_rule", question)
    [crowning] = world.posts("is the champion!")
    assert "Captain B is" in text(crowning) and not controls(crowning, "replay")  # B lost that battle.
    assert b.dms_saying("you are the champion") and world.posts("The ladder has been corrected", final)
    assert world.posts("Captain A vs Captain B · ⚖️ ruled by a moderator")
    stats = text(await b.run("airship stats"))
    assert "Win **+138** · by a moderator's ruling" in stats and "Captain B · 1138" in stats
    assert "Captain A will be the champion" in text(
        await mod.run("tournament result", final, winner=a.member)
    )


async def test_a_picture_gives_the_user_name_for_a_name_that_its_font_lacks(world, pictures):
    captains = [world.person(name) for name in ("tanaka", "li_wei", "ola")]
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    for captain, nickname in zip(captains, ("田中", "李 2", "Żaneta 🎈"), strict=True):
        rename(world, captain, nickname)
        await captain.tap("cup_join")
    await world.moderator.tap("cup_start")
    assert "li_wei vs Żaneta" in files(post(world))["standings.webp"].description
    assert "田中" in text(post(world))


async def test_a_deleted_thread_is_made_again_and_absence_is_a_forfeit(world, slow_pulse):
    a, b, c = await start(world, "knockout")
    await world.all_ready([b, c])
    await world.delete_channel(world.channel.threads[0])
    [thread] = world.channel.threads
    assert await world.progress() == ("running", 1) and await world.place() == thread.id
    assert f"<#{thread.id}>" in text(post(world)) and world.post_with("orders", thread)

    world.guild.remove_member(a.member)
    for _ in range(3):
        await c.ready()
        await world.wait(DAY + MINUTE)
    assert len(b.told("LastWarning")) == 1 and b.dms_saying("Captain C wins your duel (by forfeit)")
    assert world.told("Forfeited", thread) and not world.posts("the AI flew", thread)
    forfeit = "**Captain C** wins by forfeit"
    assert forfeit in text(world.ending(thread)) and c.dms_saying(forfeit)
    assert not [x for x in [*world.posts(channel=thread), *b.dms] if "concede" in text(x)]
    assert not world.moderator.dms_saying("")  # The organiser hears nothing of a thread that is made again.
    assert world.posts("Captain A has left the server") and world.posts("Captain C is the champion!")


async def test_a_restore_takes_the_tournament_back_and_it_still_ends(world, tmp_path):
    a, b, c = await start(world, "knockout")
    back_up(world.settings.database, tmp_path / "backup")
    question = await world.moderator.run("tournament result", winner=b.member)
    await c.concede()
    await go_back(world, tmp_path / "backup")
    await world.restart()
    assert len(world.told("TournamentRestored")) == 1 and "beats" not in text(post(world))
    assert "before I was restored" in text(await world.moderator.tap("cup_rule", question))
    await b.concede()
    await a.concede()
    assert len(world.posts("Captain C is the champion!")) == 1


async def test_a_moderator_is_checked_at_the_tap_and_a_deleted_channel_ends_the_tournament(world):
    [a] = await sign_up(world, "league", "A")
    question = await world.moderator.run("tournament cancel")
    take_roles(world, world.moderator)
    assert "Only a moderator" in text(await world.moderator.tap("cup_cancel", question))
    assert controls(post(world), "cup_join")
    await world.delete_channel(world.channel)
    assert a.dms_saying("no longer use its channel")


async def test_a_post_whose_arrival_went_unconfirmed_is_not_sent_twice(world):
    lost = []

    async def lose_the_first_answer(route, send):
        answer = await send()
        if is_post(route, world.channel) and not lost:
            lost.append(answer)
            raise ConnectionResetError
        return answer

    intercept(world, lose_the_first_answer)
    await sign_up(world, "league", "A")
    await world.wait(MINUTE)
    assert post(world).id == int(lost[0]["id"]) and "Captain A" in text(post(world))


async def test_a_restore_that_undoes_a_correction_after_the_end_is_announced(world, tmp_path):
    a, b, c = await start(world, "knockout")
    for loser in (c, a):
        await loser.confirm("airship concede", world.channel.threads[-1])
    back_up(world.settings.database, tmp_path / "backup")
    await world.moderator.confirm("tournament result", winner=a.member, loser=b.member)
    await go_back(world, tmp_path / "backup")
    assert len(world.told("TournamentRestored")) == 1
