"""Retired names of the order panel."""

from collections.abc import Sequence

from bot.ai import Advice
from bot.engine.outlook import GunOutlook, Outlook
from bot.engine.parts import GUNS, Side
from bot.matches.play.orders import PanelState, Tap, edit_draft, first_mate_advice
from bot.matches.services import Services
from bot.text.catalogue import Words
from bot.text.terms import capital, silence_name


async def ask_first_mate(services: Services, tap: Tap) -> tuple[Advice, PanelState]:
    """Replace the draft with the first mate's advice."""
    advice = await first_mate_advice(services, tap)
    return advice, (await edit_draft(services, tap, advice.sheet)).state


def outcome_line(t: Words, outlook: Outlook) -> str:
    course = outlook.course
    if not outlook.ship.aloft:
        return t("The ship burns down before it can move.")
    if course.speed:
        way = t("Heading {heading}, speed {speed}.", heading=course.heading, speed=course.speed)
    elif outlook.ship.working("bow"):
        way = t("Heading {heading}, at anchor.", heading=course.heading)
    else:
        way = t("Heading {heading}, standing still.", heading=course.heading)
    sides = [
        f"{capital(side_name(t, side))}: {_broadside(t, ready)}."
        for side in dict.fromkeys(GUNS.values())
        if (ready := [gun for part, gun in outlook.guns.items() if GUNS[part] == side and gun.ready])
    ]
    return " ".join([way, *(sides or [t("No gun is ready to fire this round.")])])


def _broadside(t: Words, guns: Sequence[GunOutlook]) -> str:
    gun = guns[0]  # the ready guns of one side all aim alike
    ready = t.plural("{n} gun ready", "{n} guns ready", len(guns))
    if gun.silence:
        aim = silence_name(t, gun.silence)
    elif gun.chance:
        aim = t.plural(
            "about {percent}% if {target} holds course",
            "about {percent}% each if {target} holds course",
            len(guns),
            percent=round(100 * gun.chance),
            target=gun.target,
        )
    else:
        aim = t(
            "but a shot at {target} from distance {distance} cannot hit",
            target=gun.target,
            distance=gun.distance,
        )
    return f"{ready}, {aim}"


def side_name(t: Words, side: Side) -> str:
    return t("port") if side == "port" else t("starboard")
