"""The one post that tells a round, and the last post of a match."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import ui

from bot.chat.describe.results import points_lines, rated_line, tournament_lines, unfought_verdict
from bot.chat.describe.terms import attach_scenario, match_title, terms
from bot.chat.ui.controls import give_orders, rematch_button, replay_button, row, rules_button
from bot.chat.ui.names import names_in
from bot.engine.events import Ended, Event, Fell
from bot.engine.formats import dump_record
from bot.engine.position import Position, Sky
from bot.engine.record import Record
from bot.matches.attendance import open_deadline
from bot.matches.history import Scene
from bot.matches.viewing import Ending
from bot.model.match import Match, Seat
from bot.outbox.message import TEXT_LIMIT, Message, small, when
from bot.render import Picture, draw_board, draw_decks, draw_dice, draw_replay
from bot.runtime.render_pool import Lane, RenderPool, give_way
from bot.scenarios import Scenario, class_name
from bot.store.battles import Absences
from bot.text.briefing import initiative_line, weather_line
from bot.text.catalogue import Words
from bot.text.epilogue import deciding_fall, epilogue_lines, verdict, verdict_of
from bot.text.headlines import headlines
from bot.text.names import Names, plain, ship_label
from bot.text.story import length, tell_round
from bot.text.terms import team_name

# The limit is fixed, so that an edit never needs a file that the post lacks. It allows for six long names.
_STORY_LIMIT = 2300
_HEADLINES_AT_LEAST = 600  # The headlines get so much of it, however long the story.


@dataclass(frozen=True)
class Pictures:
    board: Picture | None = None
    decks: Picture | None = None
    dice: Picture | None = None

    @classmethod
    def already_posted(cls, pictures: Sequence[tuple[str, str]]) -> "Pictures":
        """Stand in for a post's pictures in an edit, which keeps the attachments that are there."""
        return cls(**{name.partition(".")[0]: Picture(b"", name, alt) for name, alt in pictures})


async def draw_scene(render_pool: RenderPool, lane: Lane, t: Words, match: Match, scene: Scene) -> Pictures:
    names, sky, events = names_in(t, match), scene.sky, scene.events
    works: list[Callable[[], Picture | None]] = [partial(draw_board, t, sky, events, names)]
    if isinstance(sky, Position):
        works += [partial(draw_decks, t, sky, names, events), partial(draw_dice, t, events)]
    # They are queued together, or the round's panels would get in between them.
    return Pictures(*await asyncio.gather(*(render_pool.draw(lane, work) for work in works)))


def round_message(t: Words, match: Match, scene: Scene, pictures: Pictures) -> Message:
    """Tell the round that led to this scene, and show the one that it opens."""
    message = Message()
    if scene.told is None:
        assert match.battle
        message.text(
            match_title(t, match), *tournament_lines(t, match), *terms(t, match), rated_line(t, match)
        ).picture(pictures.board)
        attach_scenario(message, match)
        promise = t("The dice are sealed, so anyone can check them at the end. Their seed's SHA-256:")
        message.text(small(f"{promise} `{match.battle.commitment}`"))
    else:
        head = ["## " + (t("Round {round}", round=scene.told) if scene.told else t("The battle begins"))]
        names = names_in(t, match)
        if ended := next((event for event in scene.events if isinstance(event, Ended)), None):
            head.append(
                unfought_verdict(t, match, names) or verdict_of(t, ended, scene.sky, scene.events, names)
            )
        told = deciding_fall(scene.sky, scene.events)
        news = [event for event in scene.events if event != told]
        _tell(message, t, head, scene, news, names, pictures, _STORY_LIMIT)
    if scene.sky.outcome or match.mode.self_paced:
        return message
    return _with_status(message.add(ui.Separator()), t, match, scene)


def status_message(t: Words, match: Match, scene: Scene) -> Message:
    """Show only the foot of a round's post: who is ready, and by when."""
    return _with_status(Message(), t, match, scene)


async def last_post(
    render_pool: RenderPool,
    t: Words,
    match: Match,
    ending: Ending,
    actor: int | None,
    replay_picture: Picture | None,
) -> Message:
    """Tell how a match ended, and reveal its seed."""
    record, scene = ending.record, ending.last_round
    names = names_in(t, match)
    unfought = unfought_verdict(t, match, names)
    head = ["## " + t("The battle is over"), unfought or verdict(t, record, names)]
    if actor and not unfought:
        head.append(t("{who} calls the match off.", who=f"<@{actor}>"))
    if match.battle and (first := match.battle.played_out_from) is not None and first < match.round:
        head.append(
            t(
                "No human captain was left, so the AI played the battle out from round {round}. "
                "`/airship board` shows any round.",
                round=max(first, 1),
            )
        )
    head += points_lines(t, match)
    foot = [*epilogue_lines(t, record, names, after_verdict=True), seed_line(t, record)]
    message = Message()
    if scene:
        room = TEXT_LIMIT - length("\n".join([*head, *foot, *_absence_lines(t, scene.absences)])) - 10
        pictures = await draw_scene(render_pool, "posts", t, match, scene)
        if news := [event for event in scene.events if not isinstance(event, Fell | Ended)]:
            _tell(message, t, head, scene, news, names, pictures, room)
        else:  # It was a concession or an agreed draw, which the verdict has told.
            message.text(*head).picture(pictures.board)
    else:
        message.text(*head)
    message.add(ui.Separator()).text(*foot).picture(replay_picture)
    await attach_record(message, match, record, names)
    again = [] if match.mode.no_rematch else [rematch_button(t, match.id)]
    return message.add(row(*again, replay_button(t, match.id)))


def bare_ending(t: Words, seed: str | None, actor: int | None) -> Message:
    """Return the last post of a match whose record cannot be read."""
    message = Message().text(
        "## " + t("The battle is over"),
        t("{who} calls the match off.", who=f"<@{actor}>") if actor else None,
        t("I cannot read this match's record, so it is not attached."),
    )
    return message.text(small(t("The dice's seed: `{seed}`", seed=seed)) if seed else None)


def seed_line(t: Words, record: Record) -> str:
    check = t("Check every roll with `airship verify` and the attached record. The dice's seed:")
    return small(f"{check} `{record.seed}`")


async def attach_record(message: Message, match: Match, record: Record, names: Names) -> None:
    chosen = {ship: name.ship for ship, name in names.items() if name.ship}
    text = await asyncio.to_thread(dump_record, replace(record, names=chosen))
    message.file(f"airship-battle-{match.id}.json", text)


async def replay(
    render_pool: RenderPool, t: Words, record: Record, names: Names, lane: Lane = "replays"
) -> Picture | None:
    return await render_pool.draw(lane, lambda: draw_replay(t, record, names, between_frames=give_way))


def _tell(
    message: Message,
    t: Words,
    head: list[str],
    scene: Scene,
    news: Sequence[Event],
    names: Names,
    pictures: Pictures,
    limit: int,
) -> None:
    """Lead with the headlines of `news`, then show the pictures and the story with every die."""
    spare = limit - length(tell_round(t, scene.events, limit, scene.sky, fates=False).text)
    lead = headlines(t, news, scene.sky, names, max(spare, _HEADLINES_AT_LEAST))
    story = tell_round(t, scene.events, limit - length(lead), scene.sky, fates=False)
    message.text(*head, lead).picture(pictures.board).picture(pictures.decks)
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


def _with_status(message: Message, t: Words, match: Match, scene: Scene) -> Message:
    """Add the round that the scene opens. Only while that round is open does it offer Give orders."""
    current = match.under_way and match.round == scene.opens
    buttons = [give_orders(t, match.id, scene.opens)] if current else []
    message.text(*_next_round(t, match, scene, current))
    return message.add(row(*buttons, rules_button(t, match.id)))


def _next_round(t: Words, match: Match, scene: Scene, current: bool) -> list[str]:
    sky, names = match.sky if current else scene.sky, names_in(t, match)
    # After the first post the ships' names stand in the pictures, which leaves more room for the story.
    labels = {
        ship: f"**{ship}** {plain(name.captain)}" if scene.opens else ship_label(t, names, ship)
        for ship, name in names.items()
        if sky.ship(ship).aloft
    }
    if match.status == "cancelled" and match.round == scene.opens:
        return [
            unfought_verdict(t, match, names)
            or t("The match was called off before the next round was played.")
        ]
    if isinstance(sky, Position):
        lines = [
            "### " + t("Next: round {round}", round=sky.round),
            weather_line(t, sky),
            initiative_line(t, sky),
        ]
    else:
        lines = ["### " + t("Captains, place your crew")]
    if not current:
        return lines if scene.opens else roster_lines(t, sky, match.options.scenario, labels, {})
    if match.status == "paused":
        lines.append("⏸️ " + t("The match is paused."))
    elif due := open_deadline(match):
        lines.append(t("Orders are due {due}.", due=when(due)))
    notes = {seat.ship: _readiness(t, seat) for seat in match.seats}
    return lines + roster_lines(t, sky, match.options.scenario, labels, notes)


def _readiness(t: Words, seat: Seat) -> str:
    if seat.absence.away:
        return "💤 " + t("away")
    return "✅ " + t.within("captain", "ready") if seat.this_round.ready or seat.ai else "⏳ " + t("thinking")


def roster_lines(
    t: Words, sky: Sky, scenario: Scenario, labels: Mapping[str, str], notes: Mapping[str, str]
) -> list[str]:
    """Return a line for each ship in `labels`, with its note last, under a line for each team."""
    lines, classes = [], any(ship.ship_class for ship in sky.ships)
    # Ships that fight alone come first, where no team's heading seems to cover them.
    alone = {ship.team for ship in sky.ships if ship.team == ship.id}
    for team in sorted(dict.fromkeys(ship.team for ship in sky.ships), key=lambda team: team not in alone):
        ships = [ship for ship in sky.ships if ship.team == team and ship.id in labels]
        score = f"🚩 {sky.points(team)}/{sky.beacon.goal}" if sky.beacon else ""
        if ships and team not in alone:
            lines.append(_joined(f"__{plain(team_name(t, team))}__", score))
        lines += [
            _joined(
                labels[ship.id],
                plain(class_name(t, ship.ship_class, scenario)) if classes else "",
                score if team in alone else "",
                notes.get(ship.id, ""),
            )
            for ship in ships
        ]
    return lines


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
