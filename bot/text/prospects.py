"""Tells what a draft will lead to: the ship's course, and who can hit whom."""

from collections.abc import Iterator, Sequence

from bot.engine.compass import distance, points_between
from bot.engine.exchange import Exchange, HelmChoice, Spot, mean_chance, that_matter
from bot.engine.outlook import Outlook, collisions_with_helm
from bot.engine.parts import GUNS
from bot.engine.position import Ship
from bot.engine.sheet import Sheet
from bot.text.catalogue import Words
from bot.text.goals import Wording
from bot.text.names import Naming
from bot.text.terms import direction_name, turn_name


def course_text(t: Words, outlook: Outlook) -> str:
    """Tell how the ship turns and how far it flies, or why it does not."""
    course, ship = outlook.course, outlook.ship
    if not ship.aloft:
        return t("Your ship burns down before it can move.")
    points, squares = points_between(course.old_heading, course.heading), distance(course.start, course.end)
    turn = turn_name(t, points) if points else ""
    if squares and turn:
        return t.plural(
            "You turn {turn} and fly {n} square.", "You turn {turn} and fly {n} squares.", squares, turn=turn
        )
    if squares:
        return t.plural("You fly {n} square straight ahead.", "You fly {n} squares straight ahead.", squares)
    if ship.working("bow"):
        return t("You lie at anchor, and turn {turn}.", turn=turn) if turn else t("You lie at anchor.")
    if course.speed:  # A rock or the edge is in the way, and each has its warning.
        return t("You turn {turn}, but get no further.", turn=turn) if turn else t("You get no further.")
    return t("You do not move, because {furnace} and {sails}.", **_why_becalmed(t, ship))


def _why_becalmed(t: Words, ship: Ship) -> dict[str, str]:
    sails = t("the sails catch no wind") if ship.cards["sails"] else t("the sails are furled")
    return {
        "furnace": t("the furnace is disabled") if ship.disabled("furnace") else t("the furnace is cold"),
        "sails": t("the sails are disabled") if ship.disabled("sails") else sails,
    }


def plan_text(t: Words, outlook: Outlook, sheet: Sheet, name: Naming) -> str:
    """Tell a team-mate's planned course, and their gun orders if those are not the usual ones."""
    course, who = outlook.course, name(outlook.ship.id)
    told = t("{who} plans to stay put.", who=who)
    if squares := distance(course.start, course.end):
        told = t.plural(
            "{who} plans to fly {n} square {way}.",
            "{who} plans to fly {n} squares {way}.",
            squares,
            who=who,
            way=direction_name(t, course.heading),
        )
    if not sheet.within:
        return f"{told} {t('They will hold fire.')}"
    return f"{told} {t('Their target is {who}.', who=name(sheet.target))}" if sheet.target else told


def exchange_text(
    t: Words, outlook: Outlook, sheet: Sheet, exchanges: Sequence[Exchange], name: Naming
) -> str:
    """Tell of the enemy that the guns can best hit, and of the one that can best hit back."""
    prey, threat = that_matter(exchanges, sheet.target)
    mine = {"who": name(prey.enemy), "mine": _share(t, prey.my_shots, prey)[0]} if prey else {}
    theirs, briefly = _share(t, threat.their_shots, threat) if threat else ("", "")
    if prey and prey is threat:
        told = [t("You can hit {who} {mine}, and they can hit you {theirs}.", theirs=briefly, **mine)]
    else:
        told = [
            t("You can hit {who} {mine}.", **mine) if prey else _no_shot(t, outlook, sheet),
            t("{who} can hit you {theirs}.", who=name(threat.enemy), theirs=theirs)
            if threat
            else t("Nobody can hit you."),
        ]
    if others := [x.enemy for x in exchanges if x.their_shots and x is not threat]:
        told.append(
            t.plural("{who} can hit you too.", "Others can hit you too.", len(others), who=name(others[0]))
        )
    return " ".join(told)


def odds_lines(t: Words, exchanges: Sequence[Exchange], name: Naming) -> Iterator[str]:
    """Give the exact counts and chances for each enemy with whom shots are possible."""
    for x in exchanges:
        if not (x.my_shots or x.their_shots):
            continue
        told = [
            t.plural(
                "{who} has {n} possible course.",
                "{who} has {n} possible courses.",
                len(x.courses),
                who=name(x.enemy),
            ),
            t(
                "You can hit them on {count}, with a chance of about {percent}% for each gun.",
                **_odds(x.my_shots),
            )
            if x.my_shots
            else t("You cannot hit them."),
            t("They can hit you on {count}, with a chance of about {percent}%.", **_odds(x.their_shots))
            if x.their_shots
            else t("They cannot hit you."),
        ]
        yield " ".join(told)


def helm_text(
    t: Words, outlook: Outlook, helm: int, choice: HelmChoice, target: str | None, goal: Wording
) -> str:
    """Tell in one short sentence what a helm setting leads to: a crash, or else the exchange of fire."""
    course = choice.course
    if course.halt == "rock":
        return "⚠️ " + t("You would hit a rock.")
    if collisions_with_helm(outlook, helm):
        return "⚠️ " + t("You would collide, unless the other ship changes course.")
    if helm and course.heading == course.old_heading:
        return t("You cannot turn without speed.")
    prey, threat = that_matter(choice.exchanges, target)
    mine = _share(t, prey.my_shots, prey)[0] if prey else ""
    theirs, briefly = _share(t, threat.their_shots, threat) if threat else ("", "")
    if prey and threat:
        return t("You can hit the enemy {mine}, and they can hit you {theirs}.", mine=mine, theirs=briefly)
    if prey:
        return t("You can hit the enemy {mine}, and nobody can hit you.", mine=mine)
    if threat:
        return t("You have no shot, and the enemy can hit you {theirs}.", theirs=theirs)
    if course.halt == "edge":
        return t("You would stop at the edge of the sky.")
    position = outlook.before_moving
    return goal.helm_sentence(outlook.ship, course.end) or t.plural(
        "You would head {way}, and end {n} square from where the enemy is now.",
        "You would head {way}, and end {n} squares from where the enemy is now.",
        min(distance(course.end, position.ship(x.enemy).at) for x in choice.exchanges),
        way=direction_name(t, course.heading),
    )


def _share(t: Words, shots: Sequence[Spot], exchange: Exchange) -> tuple[str, str]:
    """Say on how many of the enemy's courses a shot is possible: in full, and briefly."""
    share = len(shots) / len(exchange.courses)
    if share == 1:
        return t("on all of their courses"), t("on all")
    if share > 1 / 2:
        return t("on most of their courses"), t("on most")
    if share > 1 / 4:
        return t("on some of their courses"), t("on some")
    return t("on a few of their courses"), t("on a few")


def _odds(shots: Sequence[Spot]) -> dict[str, int]:
    return {"count": len(shots), "percent": round(100 * mean_chance(shots))}


def only_loading(outlook: Outlook, sheet: Sheet) -> bool:
    """Whether the crew load guns this round, and have none ready to fire."""
    return any(sheet.set.get(gun) for gun in GUNS) and not any(gun.ready for gun in outlook.guns.values())


def _no_shot(t: Words, outlook: Outlook, sheet: Sheet) -> str:
    if not sheet.within:
        return t("You are holding fire.")
    if only_loading(outlook, sheet):
        return t("Your guns are being loaded.")
    if any(gun.ready for gun in outlook.guns.values()):
        return t("You have no shot.")
    return t("None of your guns is ready to fire.")
