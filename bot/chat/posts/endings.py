"""The last post of a match: who won and how, the last round, the replay, the seed and the record."""

import asyncio
from dataclasses import replace

from discord import ui

from bot.chat.describe.results import ending_lines, points_lines, star_lines
from bot.chat.posts.rounds import Pictures, details_button, draw_scene, room_beside, story_lines
from bot.chat.ui.controls import Control, button, rematch_button, replay_button, review_button, row
from bot.chat.ui.names import names_in
from bot.engine.events import was_fought
from bot.engine.formats import dump_record
from bot.engine.record import Record
from bot.matches.viewing import Ending
from bot.model.match import Match
from bot.outbox.message import Message, small
from bot.render import Picture, draw_replay
from bot.runtime.render_pool import Lane, RenderPool, give_way
from bot.text.catalogue import Words
from bot.text.epilogue import epilogue_lines
from bot.text.names import Names
from bot.text.story import fitting


async def last_post(
    render_pool: RenderPool,
    t: Words,
    match: Match,
    ending: Ending,
    actor: int | None,
    replay_picture: Picture | None,
) -> Message:
    """Tell how a match ended, and reveal its seed."""
    record, scene, names = ending.record, ending.last_round, names_in(t, match)
    head = [*ending_lines(t, match, scene, as_heading=True), *star_lines(t, match)]
    if actor and not match.settled_unfought:
        head.append(_ended_by(t, actor))
    if match.battle and (first := match.battle.played_out_from) is not None and first < match.round:
        head.append(
            t(
                "No human captain was left, so the AI played the battle out from round {round}. "
                "`/airship board` shows any round.",
                round=max(first, 1),
            )
        )
    if fought := scene and was_fought(scene.events):
        head.append("### " + t("Round {round}", round=match.round))
    points, seed = points_lines(t, match), seed_line(t, record.seed)
    story = story_lines(t, match, scene, room_beside(*head, *points, seed)) if scene else []
    epilogue = fitting(epilogue_lines(t, record, names), room_beside(*head, *story, *points, seed))
    message = Message().text(*head, *story)
    if scene:
        pictures = await draw_scene(render_pool, "posts", t, match, scene)
        (pictures if fought else Pictures(pictures.board)).add_to(message)
    message.add(ui.Separator()).text(*epilogue).text(*points).picture(replay_picture)
    await attach_record(message.text(seed), match, record, names)
    again = [] if match.mode.no_rematch else [rematch_button(t, match.id)]
    again += [button(t("Missions"), Control("missions"))] if match.options.mission else []
    return message.add(
        row(*again, review_button(t, match.id), replay_button(t, match.id), details_button(t, match, scene))
    )


def bare_ending(t: Words, match: Match, seed: str | None, actor: int | None) -> Message:
    """Return the last post of a match whose record cannot be read."""
    heading = f"## 🏁 {match.title(t)}"
    return Message().text(
        *(ending_lines(t, match, None, as_heading=True) if match.status == "cancelled" else [heading]),
        _ended_by(t, actor) if actor and not match.settled_unfought else None,
        t("The battle is over, but I cannot read its record, so that is not attached."),
        small(t("The dice's seed: `{seed}`", seed=seed)) if seed else None,
    )


def seed_line(t: Words, seed: str) -> str:
    return small(t("The battle is over, so here is the dice's seed: `{seed}`", seed=seed))


async def attach_record(message: Message, match: Match, record: Record, names: Names) -> None:
    chosen = {ship: name.ship for ship, name in names.items() if name.ship}
    text = await asyncio.to_thread(dump_record, replace(record, names=chosen))
    message.file(f"airship-battle-{match.id}.json", text.encode())


async def replay(
    render_pool: RenderPool, t: Words, record: Record, names: Names, lane: Lane = "replays"
) -> Picture | None:
    return await render_pool.draw(lane, lambda: draw_replay(t, record, names, between_frames=give_way))


def _ended_by(t: Words, moderator: int) -> str:
    return t("{who} has ended it.", who=f"<@{moderator}>")
