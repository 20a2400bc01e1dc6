"""The one post that tells a round: its story, the board, the decks and the dice."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from discord import ui

from bot.chat.describe.results import ending_lines, rated_line, tournament_lines
from bot.chat.describe.terms import attach_scenario, match_title, terms
from bot.chat.posts.next_round import is_open, next_round_lines
from bot.chat.ui.controls import Button, Control, button, give_orders, row, rules_button
from bot.chat.ui.names import names_in
from bot.engine.position import Position
from bot.matches.history import Scene
from bot.model.match import Match
from bot.outbox.message import TEXT_LIMIT, Item, Message, small
from bot.render import Picture, draw_board, draw_decks, draw_dice
from bot.runtime.render_pool import Lane, RenderPool
from bot.store.battles import Absences
from bot.text.catalogue import Words
from bot.text.epilogue import deciding_fall
from bot.text.goals import goal_wording
from bot.text.headlines import headlines
from bot.text.names import Names, in_round, who
from bot.text.story import fitting, length
from bot.text.terms import listed

ONLY_THE_SEAL = "seal"  # It is the page of Details for a post that tells no round.
_SPARE = 100  # So much of a message's text is left for the line that names its match.


@dataclass(frozen=True)
class Pictures:
    board: Picture | None = None
    decks: Picture | None = None
    dice: Picture | None = None

    @classmethod
    def already_posted(cls, pictures: Sequence[tuple[str, str]]) -> "Pictures":
        """Stand in for a post's pictures in an edit, which keeps the attachments that are there."""
        return cls(**{name.partition(".")[0]: Picture(b"", name, alt) for name, alt in pictures})

    def add_to(self, message: Message) -> None:
        message.picture(self.board).picture(self.decks).picture(self.dice)


async def draw_scene(render_pool: RenderPool, lane: Lane, t: Words, match: Match, scene: Scene) -> Pictures:
    names, sky, events = names_in_scene(t, match, scene), scene.sky, scene.events
    works: list[Callable[[], Picture | None]] = [partial(draw_board, t, sky, events, names)]
    if isinstance(sky, Position):
        works += [partial(draw_decks, t, sky, names, events), partial(draw_dice, t, events, names)]
    # They are queued together, or the round's panels would get in between them.
    return Pictures(*await asyncio.gather(*(render_pool.draw(lane, work) for work in works)))


def names_in_scene(t: Words, match: Match, scene: Scene) -> Names:
    """Return the names for a scene's story, log and pictures: of those who flew the round that it tells."""
    return in_round(names_in(t, match), scene.told or 0)


def round_message(t: Words, match: Match, scene: Scene, pictures: Pictures) -> Message:
    """Tell the round that led to this scene, and show the one that it opens."""
    message = Message()
    goes_on = not (scene.sky.outcome or match.mode.self_paced)
    foot = next_round_lines(t, match, scene) if goes_on else []
    if scene.told is None:
        assert match.battle
        goal = goal_wording(t, scene.sky, names_in_scene(t, match, scene)).opening()
        message.text(
            match_title(t, match), *tournament_lines(t, match), *terms(t, match), goal, rated_line(t, match)
        ).picture(pictures.board)
        attach_scenario(message, match)
        message.text(small(t("The dice are sealed: `{commitment}`", commitment=match.battle.commitment)))
    else:
        head = ["## " + (t("Round {round}", round=scene.told) if scene.told else t("The battle begins"))]
        head += ending_lines(t, match, scene) if scene.sky.outcome else []
        pictures.add_to(message.text(*head, *story_lines(t, match, scene, room_beside(*head, *foot))))
    if goes_on:
        return message.add(ui.Separator()).text(*foot).add(_buttons(t, match, scene))
    return message.add(row(details_button(t, match, scene)))


def status_message(t: Words, match: Match, scene: Scene) -> Message:
    """Show only the foot of a round's post: who is ready, and by when."""
    return Message().text(*next_round_lines(t, match, scene)).add(_buttons(t, match, scene))


def room_beside(*lines: str) -> int:
    """Return how much more text a message with these lines can take."""
    return TEXT_LIMIT - _SPARE - length("\n".join(lines))


def story_lines(t: Words, match: Match, scene: Scene, room: int) -> list[str]:
    """Tell as much of a scene's round as fits, and who was absent."""
    names, decided = names_in_scene(t, match, scene), deciding_fall(scene.sky, scene.events)
    # The verdict says all that there is to say of a concession, and knows whether it was a forfeit.
    conceded = decided if decided and decided.cause == "conceded" else None
    news = [event for event in scene.events if event != conceded]
    story, absent = headlines(t, news, scene.sky, names), _absence_lines(t, scene.absences, names)
    if len(fitting(story + absent, room)) == len(story + absent):
        return story + absent
    more = small(t("There is more under **Details**."))
    return [*fitting(story, room - length("\n".join(["", more, *absent]))), more, *absent]


def _absence_lines(t: Words, absences: Absences, names: Names) -> list[str]:
    lines = []
    if late := [who(t, names, ship) for ship in absences.late]:
        lines.append(
            t.plural(
                "{ships} was not Ready when the round closed, so the saved orders were played.",
                "{ships} were not Ready when the round closed, so the saved orders were played.",
                len(late),
                ships=listed(t, late),
            )
            if absences.forced
            else t.plural(
                "{ships} was not Ready by the deadline, so the saved orders were played.",
                "{ships} were not Ready by the deadline, so the saved orders were played.",
                len(late),
                ships=listed(t, late),
            )
        )
    if flown := [who(t, names, ship) for ship in absences.flown]:
        lines.append(
            t.plural(
                "{ships} was away, so the AI flew the ship.",
                "{ships} were away, so the AI flew their ships.",
                len(flown),
                ships=listed(t, flown),
            )
        )
    return lines


def _buttons(t: Words, match: Match, scene: Scene) -> Item:
    """Return a post's buttons. Only while the round that it opens is open does it offer Give orders."""
    orders = [give_orders(t, match.id, scene.opens)] if is_open(match, scene) else []
    return row(*orders, details_button(t, match, scene), rules_button(t, match.id))


def details_button(t: Words, match: Match, scene: Scene | None) -> Button:
    if scene is None or scene.told is None:
        return button(t("Details"), Control("details", match.id, page=ONLY_THE_SEAL))
    return button(t("Details"), Control("details", match.id, scene.told))
