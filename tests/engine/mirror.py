"""Mirror images: east and west change places, and so do port and starboard."""

from dataclasses import replace

from bot.engine.compass import DIRECTIONS


def other_side(part):
    side, _, place = part.partition("_")
    return f"{'port' if side == 'starboard' else 'starboard'}_{place}" if place else part


def mirrored_table(table):
    return {other_side(part): count for part, count in table.items()}


def mirrored_cards(cards):
    return {other_side(part): -setting if part == "helm" else setting for part, setting in cards.items()}


def mirrored(sky):
    def square(at):
        return sky.board.width - 1 - at[0], at[1]

    def direction(heading):
        return DIRECTIONS[-DIRECTIONS.index(heading)]

    ships = tuple(
        replace(
            each,
            at=square(each.at),
            heading=direction(each.heading),
            cards=mirrored_cards(each.cards),
            **{table: mirrored_table(getattr(each, table)) for table in ("crew", "damage", "fire")},
        )
        for each in sky.ships
    )
    board = replace(sky.board, rocks=frozenset(map(square, sky.board.rocks)))
    beacon = sky.beacon and replace(sky.beacon, area=tuple(map(square, sky.beacon.area)))
    return replace(sky, ships=ships, board=board, beacon=beacon, wind=direction(sky.wind))


def mirrored_sheet(sheet):
    return replace(
        sheet,
        set=mirrored_cards(sheet.set),
        douse=tuple(map(other_side, sheet.douse)),
        repair=tuple(map(other_side, sheet.repair)),
        moves=tuple(tuple(map(other_side, move)) for move in sheet.moves),
    )
