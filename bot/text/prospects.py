"""Tells what a draft will lead to: the course, both sides of the exchange of fire, and each fire on board."""

from collections.abc import Sequence

from bot.engine.cautions import FIRE_WARNING_ROUNDS
from bot.engine.events import Sailed
from bot.engine.exchange import Exchange, HelmChoice
from bot.engine.firefighting import FireAdvice
from bot.engine.outlook import Outlook, collisions_with_helm
from bot.engine.sheet import Sheet
from bot.text.catalogue import Words
from bot.text.situation import short_part_name
from bot.text.terms import capital, direction_name, listed, part_name, setting_name, weather_name

_ARROWS = {"N": "⬆️", "NE": "↗️", "E": "➡️", "SE": "↘️", "S": "⬇️", "SW": "↙️", "W": "⬅️", "NW": "↖️"}


def course_text(t: Words, outlook: Outlook) -> str:
    """Tell where the ship will head, and how fast."""
    course, ship = outlook.course, outlook.ship
    heading = direction_name(t, course.heading)
    if not ship.aloft:
        return t("The ship burns down before it can move.")
    if course.speed and ship.working("sails"):
        sails = setting_name(t, "sails", ship.cards["sails"])
        return t("Heading {way}, speed {speed}, sails {sails}.", way=heading, speed=course.speed, sails=sails)
    if course.speed:
        return t("Heading {way}, speed {speed}.", way=heading, speed=course.speed)
    if ship.working("bow"):
        return t("Heading {way}, at anchor.", way=heading)
    return t("Heading {way}, standing still.", way=heading)


def plan_text(t: Words, outlook: Outlook, sheet: Sheet, *, brief: bool = False) -> str:
    """Tell a team-mate's planned course and target. With `brief`, the course is an arrow and a speed."""
    course = outlook.course
    way = f"{_ARROWS[course.heading]} {course.speed}" if brief else _way(t, course)
    if not sheet.within:
        return f"{way}, {t('holds fire')}"
    if sheet.target:
        return f"{way}, {t('target {ship}', ship=sheet.target)}"
    return way if brief else f"{way}, {t('any target')}"


def _way(t: Words, course: Sailed) -> str:
    return t("{way}, speed {speed}", way=direction_name(t, course.heading), speed=course.speed)


def exchange_text(t: Words, outlook: Outlook, exchanges: Sequence[Exchange]) -> str:
    """Say on how many of each enemy's possible squares one's guns bear, and from how many its guns do."""
    engaged = _engaged(exchanges)
    sentences = [] if any(x.mine for x in engaged) else [_why_no_shot(t, outlook)]
    for x in engaged:
        numbers = {"ship": x.enemy, "squares": len(x.spots), "theirs": len(x.theirs)}
        if x.mine:
            sentences += [
                t.plural(
                    "Your guns bear on {ship}'s only square, about {percent}% each.",
                    "Your guns bear on {mine} of {ship}'s {n} squares, about {percent}% each.",
                    len(x.spots),
                    ship=x.enemy,
                    mine=len(x.mine),
                    percent=round(100 * x.my_chance),
                ),
                t("{ship}'s bear on you from {theirs}.", **numbers)
                if x.theirs
                else t("{ship} cannot hit you.", **numbers),
            ]
        else:
            sentences.append(
                t("{ship}'s guns bear on you from {theirs} of its {squares} squares.", **numbers)
            )
    return " ".join(sentences if engaged else [*sentences, t("None can hit you.")])


def exchange_brief(t: Words, exchanges: Sequence[Exchange]) -> str:
    """The same as `exchange_text`, summed over the enemies."""
    mine, squares, theirs = _totals(exchanges)
    if not squares:
        return t("No gun bears.")
    return t(
        "Your guns bear on {mine} of {n} squares, theirs from {theirs}.", mine=mine, n=squares, theirs=theirs
    )


def odds_text(t: Words, exchanges: Sequence[Exchange]) -> str:
    """Count the squares that each side's guns bear on, as in "9 of 14, against 5". Empty if none."""
    mine, squares, theirs = _totals(exchanges)
    return t("{mine} of {n}, against {theirs}", mine=mine, n=squares, theirs=theirs) if squares else ""


def hazard_text(t: Words, outlook: Outlook, helm: int) -> str:
    """What the ship would run into with the helm set so; empty if nothing."""
    if outlook.landings[helm].halt == "rock":
        return "⚠️ " + t.within("hazard", "rock")
    return "⚠️ " + t.within("hazard", "collision") if collisions_with_helm(outlook, helm) else ""


def helm_details(t: Words, choice: HelmChoice, limit: int, *, chosen: bool) -> str:
    """Describe a helm setting in at most `limit` characters. Only the chosen one explains its odds."""
    engaged = _engaged(choice.exchanges)
    if engaged and chosen:
        return exchange_brief(t, engaged)
    each = " · ".join(f"{x.enemy}: {odds_text(t, [x])}" for x in engaged)
    return each if len(engaged) > 1 and len(each) <= limit else capital(_way(t, choice.course))


def fire_lines(t: Words, sheet: Sheet, fires: Sequence[FireAdvice], *, brief: bool = False) -> list[str]:
    """Say how many hands each fire will need once help arrives. Fires with the same advice share a line."""
    alike: dict[str, list[str]] = {}
    name = short_part_name if brief else part_name
    for fire in fires:
        alike.setdefault(_fire(t, sheet, fire, brief), []).append(name(t, fire.part))
    return [
        f"{capital(t('{parts}, each', parts=listed(t, parts)) if parts[1:] else parts[0])}: {advice}"
        for advice, parts in alike.items()
    ]


def _fire(t: Words, sheet: Sheet, fire: FireAdvice, brief: bool) -> str:
    if sheet.douse.count(fire.part) == fire.level:
        return t("goes out this round.")
    hold, out = fire.to_hold, fire.to_put_out
    if hold is None:
        needs = t("help cannot come in time.")
    elif brief:
        needs = _hands_in_brief(t, hold, out)
    else:
        needs = _hands_needed(t, hold, out)
        if fire.arrives_in:
            needs = t("when help arrives, {needs}", needs=needs)
        if fire.sheet == sheet and fire.arrives_in:
            needs += " " + t("Help is on its way.")
    if fire.helped_by:
        weather = weather_name(t, fire.helped_by)
        needs += " " + (
            capital(t("{weather} helps.", weather=weather))
            if brief
            else t("That counts on the {weather}.", weather=weather)
        )
    if fire.falls_in and 1 < fire.falls_in <= FIRE_WARNING_ROUNDS and fire.part not in sheet.douse:
        needs += " " + t.plural(
            "Left alone, you fall in {n} round.", "Left alone, you fall in {n} rounds.", fire.falls_in
        )
    return needs


def _hands_needed(t: Words, hold: int, out: int | None) -> str:
    if out == hold:
        return t.plural("it takes {n} hand to put out.", "it takes {n} hands to put out.", hold)
    if out is None:
        return t.plural(
            "it takes {n} hand to hold, and your crew is too small to put it out.",
            "it takes {n} hands to hold, and your crew is too small to put it out.",
            hold,
        )
    return t.plural(
        "it takes {n} hand to hold and {out} to put out.",
        "it takes {n} hands to hold and {out} to put out.",
        hold,
        out=out,
    )


def _hands_in_brief(t: Words, hold: int, out: int | None) -> str:
    if out == hold:
        return t("{out} crew put it out.", out=out)
    if out is None:
        return t("{hold} crew hold it.", hold=hold)
    return t("{hold} crew hold it, {out} put it out.", hold=hold, out=out)


def _engaged(exchanges: Sequence[Exchange]) -> list[Exchange]:
    return [exchange for exchange in exchanges if exchange.mine or exchange.theirs]


def _totals(exchanges: Sequence[Exchange]) -> tuple[int, int, int]:
    engaged = _engaged(exchanges)
    return (
        sum(len(x.mine) for x in engaged),
        sum(len(x.spots) for x in engaged),
        sum(len(x.theirs) for x in engaged),
    )


def _why_no_shot(t: Words, outlook: Outlook) -> str:
    if any(gun.ready for gun in outlook.guns.values()):
        return t("Your guns bear on nobody.")
    return t("No gun is ready to fire.")
