"""Until a round resolves, nothing that others can see or that is logged depends on a secret."""

import base64
import logging

import pytest

from bot.matches.play import rounds
from tests.resilience.mishaps import dump, locked, sql
from tests.world import HOUR, open_world, parts, text

QUIET = ["set helm=-1", "page guns", "within 0", "page course"]
BOLD = ["set helm=2", "set furnace=3", "mate", "sheet", "set helm=1", "set furnace=1"]


async def seen_by_others(folder, taps, caplog):
    """Round 1 up to its last Ready, with A's orders as given: what the rest see and what is logged."""
    caplog.clear()
    async with open_world(folder) as world:
        a, b = await world.battle(time="4 h")
        env, onlooker = world.env, world.person("Onlooker")
        seen = []

        async def privately(*taps):
            first = len(env.http_requests)
            await a.tap_each(*taps)
            shown = [r for r in env.http_requests[first:] if r.method != "GET"]
            seen.extend(r for r in shown if r.path.startswith(("/channels", "/guilds")))
            await world.wait(1)  # simcord's ids count up within a moment, for A's private messages too.

        await privately(*taps, "ready")
        await privately("page guns", "reset", "page course", *taps, "ready")
        first = len(env.http_requests)
        answers = [
            await onlooker.run("airship board"),
            await world.moderator.run("battle resolve"),
            await b.run("airship stats", player=a.member),
            await b.run("airship orders"),
        ]
        await world.moderator.run("battle list")
        await world.wait(3.5 * HOUR)
        await world.restart()
        seen += [r for r in env.http_requests[first:] if r.method != "GET"]
        # A starting bot reads from several places at once, so the order of its reads is chance.
        seen += sorted((r for r in env.http_requests[first:] if r.method == "GET"), key=repr)

        messages = [*answers, *world.posts(), *b.dms]
        files = [await file.read() for message in messages for file in message.attachments]
        logs = [(r.name, r.levelno, r.getMessage()) for r in caplog.records]
        return (seen, [text(m) for m in messages], files, logs), await world.draft("A")


async def test_different_orders_look_the_same_to_others_and_in_the_log(tmp_path, caplog, pictures):
    caplog.set_level(logging.INFO)
    quiet, quiet_draft = await seen_by_others(tmp_path / "quiet", QUIET, caplog)
    bold, bold_draft = await seen_by_others(tmp_path / "bold", BOLD, caplog)
    assert quiet_draft.sheet != bold_draft.sheet
    assert all(quiet)
    for ours, theirs in zip(quiet, bold, strict=True):
        assert ours == theirs


async def team_views(folder, taps, target, note):
    """What A's team-mate B sees once A has planned, and what the enemies and the channel see."""
    async with open_world(folder) as world:
        a, b, c, d = await world.battle(4)
        await a.tap_each(*taps, "page guns", f"target {target}", "page more")
        await a.fill_in("note", note=note)
        await a.ready()

        def said(message):
            # These types are buttons, menus and text.
            return [part for part in parts(message) if part["type"] in (2, 3, 10)]

        async def contents(*messages):
            return [(said(m), [await file.read() for file in m.attachments]) for m in messages]

        mates = await contents(await b.run("airship orders"))
        onlooker = await contents(await world.person("Onlooker").run("airship board"))
        enemies = await contents(
            await c.run("airship orders"),
            await d.tap("page", value="more"),
            await d.tap("page", value="course"),
        )
        return mates, (enemies, onlooker, await contents(*world.posts()))


async def test_plans_and_notes_reach_team_mates_and_nobody_else(tmp_path, pictures):
    mates, others = await team_views(tmp_path / "one", ["set helm=-1"], "C", "Left")
    other_mates, other_others = await team_views(
        tmp_path / "two", ["set helm=2", "set furnace=3"], "D", "Right"
    )
    [(words, picture)], [(other_words, other_picture)] = mates, other_mates
    assert "Left" in str(words) and "Right" in str(other_words) and picture != other_picture
    assert others == other_others


def spellings(secret):
    return [secret.hex(), repr(secret)[2:-1], base64.b64encode(secret).decode()]


@pytest.mark.parametrize("fault", ["engine", "draft", "draft's bytes", "record", "lock", "courier"])
async def test_no_token_seed_or_order_is_logged_when_things_fail(
    world, fault, caplog, logged_errors, monkeypatch
):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "bot")
    a, b = await world.battle()
    await a.tap("set", value="helm=-1")
    [seeds] = sql(world, "SELECT seed, ai_seed FROM battles")
    assert any('"helm"' in line and '"within"' in line for line in dump(world))

    match fault:
        case "engine":
            monkeypatch.setattr(rounds, "play_round", lambda *args, **kwargs: 1 / 0)
        case "draft":
            sql(world, """UPDATE drafts SET draft = replace(draft, '"sheet":', '"shed":')""")
        case "draft's bytes":
            sql(world, "UPDATE drafts SET draft = draft || CAST(x'ff' AS TEXT)")
        case "record":
            sql(world, "UPDATE rounds SET played = '{}'")
            await b.run("airship replay")
        case "lock":
            async with world.services.db.read() as tx:
                await tx.run("PRAGMA busy_timeout = 1")
            with locked(world):
                await a.tap("ready")
        case "courier":
            world.env.inject_error("POST", "/channels/*/messages", status=400, code=50035)
    await world.all_ready([a, b])

    assert any(record.levelno >= logging.WARNING for record in caplog.records)
    assert ("Traceback" in caplog.text) >= (fault in ("engine", "courier"))
    public = caplog.text + repr(world.env.http_requests)
    for secret in [world.bot.http.token, *(spelling for seed in seeds for spelling in spellings(seed))]:
        assert secret not in public
    assert not any(word in caplog.text for word in ('"within"', "'within'", "within=", '"helm"', "'helm'"))
    logged_errors.take()
