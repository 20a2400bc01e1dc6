"""A tournament on one phone screen: a knockout's bracket, or a league's table."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.model.tournament import LONGEST_NAME, Bracket, Row, Slot, Tie, Tournament
from bot.render.pictures.page import BAND, FRAME, TEXT, WIDTH, band, page
from bot.render.sprites.icons import cup
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printable, width
from bot.render.toolkit.palette import BLUE, CREAM, FADED, GOLD, INK, PAPER, TAN, Colour, mix
from bot.text.catalogue import Words
from bot.text.names import tidy
from bot.text.terms import stage_name

_MARGIN, _LINE, _HEADING, _FOOT = 14, 32, 38, 76
_CARD = 2 * _LINE + 4
_TREE_STAGES = 4  # More stages would not fit. Before those, the picture lists the captains still in.
_COLUMNS = 3
_SPENT = mix(PAPER, TAN, 0.5)


def draw_bracket(t: Words, tournament: Tournament, bracket: Bracket) -> Picture:
    versus = f" {t('vs')} "
    duels = [
        f"{stage_name(t, 2 * len(stage))}: {versus.join(_name(t, tournament, x) for x in tie.seeds)}."
        for stage in bracket
        for tie in stage
        if _fought(tie)
    ]
    alt = [t("The bracket of the tournament {name}.", name=_title(t, tournament)), *_crown(t, tournament)]
    return paint_bracket(t, tournament, bracket).picture("standings", " ".join(alt + duels))


def draw_table(t: Words, tournament: Tournament, table: Sequence[Row]) -> Picture:
    rows = [f"{n}. {_name(t, tournament, row.seed)}: {row.points}." for n, row in enumerate(table, 1)]
    alt = [t("The table of the tournament {name}.", name=_title(t, tournament)), *_crown(t, tournament)]
    return paint_table(t, tournament, table).picture("standings", " ".join(alt + rows))


def can_print(name: str) -> bool:
    """Whether a picture can show a name with all its letters."""
    printed = printable(name)
    return bool(printed) and sum(map(str.isalpha, printed)) == sum(map(str.isalpha, tidy(name)))


def paint_bracket(t: Words, tournament: Tournament, bracket: Bracket) -> Canvas:
    if any(tie.goes_on == "unknown" for stage in bracket[:-_TREE_STAGES] for tie in stage):
        return _field(t, tournament, bracket)
    return _tree(t, tournament, bracket[-_TREE_STAGES:])


def paint_table(t: Words, tournament: Tournament, table: Sequence[Row]) -> Canvas:
    pitch = 46
    canvas = _page(t, tournament, _HEADING + len(table) * pitch)
    heads = [t.within("table", "W"), t.within("table", "D"), t.within("table", "L"), t.within("table", "Pts")]
    columns = (420, 472, 524, 588)
    for head, x in zip(heads, columns, strict=True):
        _heading(canvas, head, x, BAND, 70)
    for index, row in enumerate(table):
        top = BAND + _HEADING + index * pitch
        box, y = Box(_MARGIN, top, WIDTH - _MARGIN, top + pitch - 4), top + pitch / 2 - 2
        out = tournament.contestant(row.seed).withdrawn and row.seed != tournament.champion
        ink = FADED if out else INK
        canvas.plate(box, GOLD if row.seed == tournament.champion else _SPENT if out else CREAM, TAN, 8, 2)
        canvas.text((58, y), str(index + 1), TEXT, FADED, align=1)
        end = canvas.text((72, y), _name(t, tournament, row.seed), 30, ink, room=316)
        if out:
            canvas.line((72, y + 2), (end, y + 2), FADED, 2)
        for count, x in zip((row.wins, row.draws, row.losses), columns, strict=False):
            canvas.text((x, y), str(count), TEXT, ink, align=0.5, face="Semibold")
        canvas.text((columns[-1], y), str(row.points), 32, ink, align=0.5, face="Black")
    return canvas


def _tree(t: Words, tournament: Tournament, stages: Bracket) -> Canvas:
    """Draw a column for each stage. With four stages, the final stands between the semi-finals."""
    columns, gutter = min(len(stages), _COLUMNS), 16
    height = len(stages[0]) * (_CARD + (10 if len(stages) > _COLUMNS else 22))
    canvas = _page(t, tournament, _HEADING + height)
    room = (WIDTH - 2 * _MARGIN + gutter) / columns - gutter
    earlier: list[Box] = []
    for number, stage in enumerate(stages):
        x = _MARGIN + min(number, columns - 1) * (room + gutter) + room / 2
        middles = [BAND + _HEADING + (index + 0.5) * height / len(stage) for index in range(len(stage))]
        boxes = [Box.around((x, y), room, _CARD) for y in middles]
        for index, source in enumerate(earlier):
            _connect(canvas, source, boxes[index // 2])
        heading_top = BAND if number < columns else boxes[0].top - _HEADING
        _heading(canvas, stage_name(t, 2 * len(stage)), x, heading_top, room)
        for tie, box in zip(stage, boxes, strict=True):
            _card(t, canvas, tournament, tie, box)
        earlier = boxes
    return canvas


def _connect(canvas: Canvas, source: Box, target: Box) -> None:
    start, end = source.centre[1], target.centre[1]
    if source.left == target.left:
        x = source.right - 24
        corners = [(x, source.bottom if start < end else source.top), (x, end)]
    else:
        x = (source.right + target.left) / 2
        corners = [(source.right, start), (x, start), (x, end), (target.left, end)]
    for (ax, ay), (bx, by) in pairwise(corners):
        canvas.fill(Box(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)).grown(1.5), FADED)


def _field(t: Words, tournament: Tournament, bracket: Bracket) -> Canvas:
    """Draw everyone who is still in: the duels of each stage, then those who wait for an opponent."""
    undecided = [[tie for tie in stage if tie.goes_on == "unknown"] for stage in bracket]
    duels = {2 * len(stage): fought for stage in bracket if (fought := list(filter(_fought, stage)))}
    waiting = sorted(tie.seeds[0] for stage in undecided for tie in stage if len(tie.seeds) == 1)
    height = sum(_HEADING + _rows(len(ties)) * (_CARD + 3) for ties in duels.values())
    height += _HEADING + _rows(len(waiting)) * _LINE if waiting else 0
    canvas, top = _page(t, tournament, height), BAND
    for places, ties in duels.items():
        _heading(canvas, stage_name(t, places), WIDTH / 2, top, WIDTH - 2 * _MARGIN)
        for index, tie in enumerate(ties):
            _card(t, canvas, tournament, tie, _cell(index, top + _HEADING, _CARD, 3))
        top += _HEADING + _rows(len(ties)) * (_CARD + 3)
    if waiting:
        _heading(canvas, t("Waiting for an opponent"), WIDTH / 2, top, WIDTH - 2 * _MARGIN)
    for index, seed in enumerate(waiting):
        out = tournament.contestant(seed).withdrawn
        _side(t, canvas, tournament, seed, _cell(index, top + _HEADING, _LINE, 0), FADED if out else INK, out)
    return canvas


def _rows(cells: int) -> int:
    return math.ceil(cells / _COLUMNS)


def _cell(index: int, top: float, height: int, gap: int) -> Box:
    row, column = divmod(index, _COLUMNS)
    pitch = (WIDTH - 2 * _MARGIN + 6) / _COLUMNS
    left, top = _MARGIN + column * pitch, top + row * (height + gap)
    return Box(left, top, left + pitch - 6, top + height)


def _card(t: Words, canvas: Canvas, tournament: Tournament, tie: Tie, box: Box) -> None:
    """Draw a tie: edged in blue while it is fought, and later with its winner on gold."""
    live = _fought(tie) and not tournament.over
    canvas.plate(box, CREAM if tie.seeds else _SPENT, BLUE if live else TAN, 8, 3 if live else 2)
    for index, side in enumerate(tie.sides):
        line = Box(box.left, box.top + 2 + index * _LINE, box.right, box.top + 2 + (index + 1) * _LINE)
        if isinstance(side, int):
            if side == tie.goes_on:
                canvas.plate(Box(line.left + 2, line.top, line.right - 2, line.bottom), GOLD, GOLD, 6, 1)
            waits = tie.goes_on == "unknown" and not tournament.contestant(side).withdrawn
            out = not (waits or side == tie.goes_on)
            _side(t, canvas, tournament, side, line, FADED if out else INK, out)
        else:
            canvas.text(line.centre, _vacancy(t, side, tie), TEXT, FADED, align=0.5, face="Semibold")


def _vacancy(t: Words, side: Slot, tie: Tie) -> str:
    if side == "unknown":
        return "?"
    return t.within("bracket", "bye") if tie.seeds else "–"


def _side(
    t: Words, canvas: Canvas, tournament: Tournament, seed: int, line: Box, ink: Colour, struck: bool
) -> None:
    y, digits = line.centre[1], width(str(len(tournament.contestants)), TEXT, "Semibold")
    start = canvas.text((line.left + 7 + digits, y), str(seed), TEXT, FADED, align=1, face="Semibold") + 7
    end = canvas.text((start, y), _name(t, tournament, seed), TEXT, ink, room=line.right - start - 5)
    if struck:
        canvas.line((start, y + 2), (end, y + 2), FADED, 2)


def _page(t: Words, tournament: Tournament, height: int) -> Canvas:
    """Return a page with this much room under its title, and any champion's name at its foot."""
    bottom = BAND + height + FRAME + 4
    if tournament.champion is None:
        return page((WIDTH, bottom), _title(t, tournament))
    canvas = page((WIDTH, bottom + _FOOT), _title(t, tournament))
    band(canvas, bottom, _FOOT - 4)
    name, y = _name(t, tournament, tournament.champion), bottom + _FOOT / 2
    end = canvas.text((WIDTH / 2, y), name, 42, GOLD, align=0.5, room=WIDTH - 190, face="Black")
    for x in (end + 42, WIDTH - end - 42):
        canvas.put(cup(54), (x, y))
    return canvas


def _heading(canvas: Canvas, text: str, x: float, top: float, room: float) -> None:
    canvas.text((x, top + _HEADING / 2 + 1), text, TEXT, FADED, align=0.5, room=room)


def _fought(tie: Tie) -> bool:
    return tie.pairing is not None and tie.pairing.result is None


def _title(t: Words, tournament: Tournament) -> str:
    return printable(tournament.name, LONGEST_NAME) or t("Tournament")


def _name(t: Words, tournament: Tournament, seed: int) -> str:
    return printable(tournament.contestant(seed).name) or t("Captain {seed}", seed=seed)


def _crown(t: Words, tournament: Tournament) -> list[str]:
    champion = tournament.champion
    return [t("The champion is {name}.", name=_name(t, tournament, champion))] if champion else []
