"""Redraws docs/pictures with the real renderer: `make gallery`."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from PIL import Image

from bot.ai import CAPTAINS, play_battle
from bot.ai.review import review
from bot.engine.choices import opening_sheet
from bot.engine.events import Shot
from bot.engine.position import HouseRules, Position
from bot.engine.record import Record
from bot.engine.ruleset import WEATHER_CARDS
from bot.engine.sheet import Sheet
from bot.render import (
    Name,
    Picture,
    draw_board,
    draw_bracket,
    draw_decks,
    draw_dice,
    draw_guide,
    draw_mistake,
    draw_own_deck,
    draw_placement,
    draw_preview,
    draw_replay,
    draw_review_chart,
    draw_table,
)
from bot.render.pictures.chart import weather_of
from bot.text.catalogue import Words, words
from bot.text.guide import TOPICS
from bot.tournaments.pairing import knockout, league
from tests.render.scenes import LOADED, LoadedDice, Scene, battle, hard_cases, played, position, ship
from tests.tournaments import fields

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
PHONE = 260
GAP = 10
EN, PL = words("en"), words("pl")
NAMES = {
    ship_id: Name(captain=name)
    for ship_id, name in zip("ABCD", ("Marta", "Tom", "Olek", "Ines"), strict=True)
}

# Rows give red, green and blue from linear light. Each projects colours onto those that the eye still
# tells apart. They are approximations, the one for tritanopia most of all.
VISIONS = {
    "greyscale": ((0.2126, 0.7152, 0.0722),) * 3,
    "protanopia": ((0.1124, 0.8876, 0), (0.1124, 0.8876, 0), (0.004, -0.004, 1)),
    "deuteranopia": ((0.2928, 0.7072, 0), (0.2928, 0.7072, 0), (-0.0223, 0.0223, 1)),
    "tritanopia": ((1, 0.1446, -0.1446), (0, 0.8592, 0.1408), (0, 0.8592, 0.1408)),
}


def showpiece() -> Scene:
    rocks = {(11, 14), (12, 14), (12, 15), (30, 12), (31, 12), (19, 16), (29, 23)}
    before = position(
        ship("A", (17, 11), "E", "sun", furnace=2, sails=2, **LOADED),
        ship("B", (11, 23), "NE", "sun", fire={"sails": 1}, furnace=2, sails=1, starboard_fore=1),
        ship("C", (28, 17), "W", "moon", damage={"bow": 1}, furnace=3, sails=2, **LOADED),
        ship("D", (23, 23), "W", "moon", damage={"furnace": 4, "sails": 3}, furnace=1),
        rocks=rocks,
    )
    return played(before, LoadedDice(d20=[17, 3, 12, 4, 15], d8=[5, 6, 2], d6=[1, 5, 4, 6, 2, 4]), NAMES)


def liveliest_battle() -> Record:
    """Of some short battles of two against two, the one with most shots under a blue sky."""

    def shots_in_the_sun(record: Record) -> int:
        return sum(
            isinstance(event, Shot)
            for earlier, later in pairwise(record.rounds)
            if weather_of(earlier.position) == "fair"
            for event in later.events
        )

    records = (battle(4, seed, CAPTAINS["normal"]) for seed in range(30))
    return max((record for record in records if len(record.rounds) <= 14), key=shots_in_the_sun)


def board(t: Words, scene: Scene) -> Picture:
    return draw_board(t, scene.sky, scene.events, scene.names)


def dice(t: Words, scene: Scene) -> Picture:
    picture = draw_dice(t, scene.events, scene.names)
    assert picture, "the scene rolls no dice"
    return picture


def preview(t: Words) -> Picture:
    harm = {"damage": {"port_aft": 3, "helm": 1}, "fire": {"sails": 1}}
    duel = position(
        ship("A", (12, 13), "E", damage={"bow": 2}, furnace=3, **LOADED),
        ship("B", (21, 18), "W", **harm, furnace=2, starboard_fore=1, starboard_aft=1),
    )
    return draw_preview(t, duel, "A", Sheet(), names=NAMES)


def opened(picture: Picture) -> Image.Image:
    return Image.open(io.BytesIO(picture.data)).convert("RGB")


def seen_with(image: Image.Image, rows: Sequence[Sequence[float]]) -> Image.Image:
    linear = image.point(lambda level: round(255 * (level / 255) ** 2.2))
    mixed = linear.convert("RGB", tuple(weight for row in rows for weight in (*row, 0)))
    return mixed.point(lambda level: round(255 * (level / 255) ** (1 / 2.2)))


def side_by_side(images: Sequence[Image.Image], columns: int) -> bytes:
    """Each as wide as on a phone."""
    small = [
        image.resize((PHONE, image.height * PHONE // image.width), Image.Resampling.LANCZOS)
        for image in images
    ]
    rows = [small[start : start + columns] for start in range(0, len(small), columns)]
    tops = [0, *accumulate(max(image.height for image in row) + GAP for row in rows)]
    sheet = Image.new("RGB", (columns * (PHONE + GAP) - GAP, tops[-1] - GAP), "white")
    for number, image in enumerate(small):
        sheet.paste(image, (number % columns * (PHONE + GAP), tops[number // columns]))
    data = io.BytesIO()
    sheet.save(data, "WEBP", quality=85)
    return data.getvalue()


def standings() -> bytes:
    names = [f"Captain {letter}" for letter in "ABCDEFGH"]
    cup, table = fields.played("knockout", 7, 4, names), fields.played("league", 6, names=names)
    drawn = draw_bracket(EN, cup, knockout.bracket(cup)), draw_table(EN, table, league.table(table))
    return side_by_side([opened(picture) for picture in drawn], 2)


def reviews() -> Iterator[tuple[str, bytes]]:
    duel = play_battle(["easy", "normal"], "auto", HouseRules(), 0)
    found = review(duel)
    yield "review.webp", draw_review_chart(EN, found, duel, NAMES).data
    worst = max(found.captains["A"].mistakes, key=lambda mistake: mistake.cost)
    opening = duel.rounds[worst.round - 1].position
    assert isinstance(opening, Position)
    yield "mistake.webp", draw_mistake(EN, opening, "A", worst, NAMES).data
    larger = (
        play_battle(["normal"] * 4, seed=1),
        play_battle(["normal"] * 4, "alone", seed=3, scenario="melee"),
    )
    charts = [opened(draw_review_chart(EN, review(each), each, NAMES)) for each in larger]
    yield "review-larger.webp", side_by_side(charts, 2)


def pictures() -> Iterator[tuple[str, bytes]]:
    hero, cases = showpiece(), hard_cases()
    for t, suffix in ((EN, ""), (PL, "-pl")):
        yield f"board{suffix}.webp", board(t, hero).data
        yield f"preview{suffix}.webp", preview(t).data
        for topic in TOPICS:
            yield f"guide-{topic}{suffix}.webp", draw_guide(t, topic).data
    yield "decks.webp", draw_decks(EN, cases["fair"].sky, NAMES, cases["fair"].events).data
    own = draw_own_deck(EN, cases["fair"].sky, "B", opening_sheet(cases["fair"].sky, "B"))
    placing = draw_placement(EN, cases["round-0"].sky, "A", {"helm": 1, "port_fore": 1, "port_aft": 1})
    yield "own-deck.webp", side_by_side([opened(own), opened(placing)], 2)
    beacon = cases["beacon"]
    classes = (board(EN, beacon), draw_decks(EN, beacon.sky, {}, beacon.events))
    yield "beacon.webp", side_by_side([opened(picture) for picture in classes], 2)
    yield "goals.webp", side_by_side([opened(board(EN, cases[case])) for case in ("melee", "escort")], 2)
    yield "dice.webp", dice(EN, hero).data
    yield "replay.gif", draw_replay(EN, liveliest_battle(), NAMES).data

    yield "tournament.webp", standings()
    yield from reviews()

    crowds = ("far-duel", "heap", "heap-and-stray", "corners", "crashes", "24-shots")
    yield "hard-boards.webp", side_by_side([opened(board(EN, cases[case])) for case in crowds], 3)
    skies = (*WEATHER_CARDS, "round-0")
    yield "weathers.webp", side_by_side([opened(board(EN, cases[case])) for case in skies], 4)
    odd = cases["odd-names"]
    words_and_dice = (
        board(PL, odd),
        draw_decks(PL, odd.sky, odd.names, odd.events),
        dice(PL, cases["24-shots"]),
    )
    yield "hard-text.webp", side_by_side([opened(picture) for picture in words_and_dice], 3)
    samples = (opened(board(EN, cases["24-shots"])), opened(preview(EN)))
    seen = [seen_with(sample, rows) for sample in samples for rows in VISIONS.values()]
    yield "colour-blind.webp", side_by_side(seen, len(VISIONS))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, data in pictures():
        (FOLDER / name).write_bytes(data)
        print(f"{name}: {len(data) // 1000} KB")


if __name__ == "__main__":
    main()
