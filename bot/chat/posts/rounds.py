"""The one post that tells a round, and the last post of a match."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle, ui

from bot.chat.lobby.post import roster, terms, title
from bot.chat.posts.notices import names_in
from bot.chat.ui.controls import Control, button, give_orders, row, rules_button
from bot.chat.ui.message import TEXT_LIMIT, Message, small, when
from bot.engine.events import Ended, Fell
from bot.engine.formats import dump_record
from bot.engine.position import Position
from bot.engine.record import Record
from bot.matches.play.history import Scene
from bot.model.match import Header, Match, Seat
from bot.render import Picture, draw_board, draw_decks, draw_dice, draw_replay
from bot.runtime.render_pool import Lane, RenderPool
from bot.store.battles import Absences
from bot.text.briefing import initiative_line, weather_line
from bot.text.catalogue import Words
from bot.text.epilogue import epilogue_lines, verdict
from bot.text.names import Names, plain
from bot.text.story import length, tell_round

# Fixed, so that an edit never needs an attachment that the post lacks. The rest is for six long names.
_STORY_LIMIT = 2400


@dataclass(frozen=True)
class Pictures:
    board: Picture | None = None
    decks: Picture | None = None
    dice: Picture | None = None

    @classmethod
    def already_posted(cls, pictures: Sequence[tuple[str, str]]) -> "Pictures":
        """For an edit, which keeps the attachments that are there."""
        return cls(**{name.partition(".")[0]: Picture(b"", name, alt) for name, alt in pictures})


async def draw_scene(render_pool: RenderPool, lane: Lane, t: Words, match: Match, scene: Scene) -> Pictures:
    names, sky, events = names_in(t, match), scene.sky, scene.events
    works: list[Callable[[], Picture | None]] = [partial(draw_board, t, sky, events, names)]
    if isinstance(sky, Position):
        works += [partial(draw_decks, t, sky, names, events), partial(draw_dice, t, events)]
    # Queued together, or the round's panels would get in between them.
    return Pictures(*await asyncio.gather(*(render_pool.draw(lane, work) for work in works)))


def round_message(t: Words, match: Match, scene: Scene, pictures: Pictures) -> Message:
    message = Message()
    if scene.told is None:
        message.text(title(t, match), *terms(t, match)).picture(pictures.board)
        promise = t("The dice are sealed, so anyone can check them at the end. Their seed's SHA-256:")
        message.text(small(f"{promise} `{match.commitment}`"))
    else:
        message.text("## " + (t("Round {round}", round=scene.told) if scene.told else t("The battle begins")))
        _tell(message, t, scene, pictures, _STORY_LIMIT)
    if not scene.sky.outcome:
        message.add(ui.Separator()).text(*_next_round(t, match, scene))
    if match.over and scene.sky.outcome:
        return message
    return message.add(row(give_orders(t, match.id, scene.opens), rules_button(t, match.id)))


async def ending_message(
    render_pool: RenderPool, t: Words, match: Header, record: Record, scene: Scene | None, actor: int | None
) -> Message:
    """`match` is a bare Header if its state is unreadable; `scene` is the round that ended it, if any."""
    names = names_in(t, match) if isinstance(match, Match) else {}
    head = ["## " + t("The battle is over"), verdict(t, record, names)]
    if actor:
        head.append(t("{who} calls the match off.", who=f"<@{actor}>"))
    check = t("Check every roll with `airship verify` and the attached record. The dice's seed:")
    foot = [*epilogue_lines(t, record, names), small(f"{check} `{record.seed}`")]
    message = Message().text(*head)
    if scene and isinstance(match, Match):
        room = TEXT_LIMIT - length("\n".join([*head, *foot, *_absence_lines(t, scene.absences)])) - 10
        pictures = await draw_scene(render_pool, "posts", t, match, scene)
        if any(not isinstance(event, Fell | Ended) for event in scene.events):
            _tell(message, t, scene, pictures, room)
        else:  # a concession, which the verdict has told
            message.picture(pictures.board)
    message.add(ui.Separator()).text(*foot)
    if record.rounds:
        message.picture(await replay(render_pool, t, record, names))
    chosen = {ship: name.ship for ship, name in names.items() if name.ship}
    message.file(f"airship-battle-{match.id}.json", dump_record(replace(record, names=chosen)))
    return message.add(row(button(t("Rematch"), Control("rematch", match.id), ButtonStyle.primary)))


async def replay(render_pool: RenderPool, t: Words, record: Record, names: Names) -> Picture | None:
    return await render_pool.draw("replays", lambda: draw_replay(t, record, names))


def _tell(message: Message, t: Words, scene: Scene, pictures: Pictures, limit: int) -> None:
    story = tell_round(t, scene.events, limit)
    message.picture(pictures.board).picture(pictures.decks)
    message.text(*_absence_lines(t, scene.absences), story.text).picture(pictures.dice)
    if story.full:
        message.file(f"round-{scene.told}.txt", story.full)


def _absence_lines(t: Words, absences: Absences) -> list[str]:
    lines = []
    if ships := ", ".join(absences.late):
        lines.append(
            t("Not ready when the round was closed, so the saved draft was played: {ships}.", ships=ships)
            if absences.forced
            else t("Not ready by the deadline, so the saved draft was played: {ships}.", ships=ships)
        )
    if ships := ", ".join(absences.flown):
        lines.append(t("Flown by the AI for an absent captain: {ships}.", ships=ships))
    return lines


def _next_round(t: Words, match: Match, scene: Scene) -> list[str]:
    current = match.under_way and match.round == scene.opens
    sky = match.sky if current else scene.sky
    if isinstance(sky, Position):
        lines = [
            "### " + t("Next: round {round}", round=sky.round),
            weather_line(t, sky),
            initiative_line(t, sky),
        ]
    else:
        lines = ["### " + t("Captains, place your crew")]
    if not current:
        return lines if scene.opens else roster(t, match)
    if match.status == "paused":
        lines.append("⏸️ " + t("The match is paused."))
    elif match.humans_aloft():
        lines.append(t("Orders are due {due}.", due=when(match.deadline)))
    names = names_in(t, match)
    # After the first post the ships' names stand in the pictures, which leaves more room for the story.
    short = [f"**{seat.ship}** {plain(names[seat.ship].captain)}" for seat in match.seats]
    return lines + [
        f"{label} · {_readiness(t, seat)}"
        for seat, label in zip(match.seats, short if scene.opens else roster(t, match), strict=True)
        if sky.ship(seat.ship).aloft
    ]


def _readiness(t: Words, seat: Seat) -> str:
    if seat.away:
        return "💤 " + t("away")
    return "✅ " + t.within("captain", "ready") if seat.ready or seat.ai else "⏳ " + t("thinking")
