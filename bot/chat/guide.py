"""One page of the guide to the rules, in the numbers of the reader's match and ship."""

import random
from functools import partial

from bot import scenarios
from bot.chat.panel.controls import ticked
from bot.chat.ui.controls import Control, row
from bot.chat.ui.names import names_in, place_line
from bot.engine.layout import SHIP_IDS
from bot.engine.position import HouseRules, Sky
from bot.matches.lobby.options import class_of
from bot.model.match import Match
from bot.outbox.message import Message, small
from bot.render import draw_guide
from bot.runtime.render_pool import RenderPool
from bot.text.briefing import house_rules_line
from bot.text.catalogue import Words
from bot.text.guide import TOPICS, topic_text, topic_title
from bot.text.names import plain


async def guide_message(
    render_pool: RenderPool, t: Words, match: Match | None, reader: int, wanted: str = ""
) -> Message:
    """Show the wanted topic, or else the first. Without a match it tells the standard rules."""
    topic = next((topic for topic in TOPICS if topic == wanted), TOPICS[0])
    rules, sky, ship_class, footer = HouseRules(), None, None, []
    if match:
        rules = match.options.rules
        sky, ship_class = _sky_and_class(match, reader)
        footer = [
            *_class_lines(t, match, sky, ship_class),
            f"{place_line(t, match)} · {house_rules_line(t, rules)}",
        ]
    tabs = [
        ticked(
            topic_title(t, tab), Control("topic", match.id if match else 0, value=tab), chosen=tab == topic
        )
        for tab in TOPICS
    ]
    message = Message().text(f"## {topic_title(t, topic)}")
    message.picture(await render_pool.draw("asked", partial(draw_guide, t, topic, sky, ship_class)))
    if topic == "basics":
        footer.insert(
            0,
            t("Scenarios differ in their goal: the last aloft, a beacon, a melee for points, or a mission."),
        )
    names = names_in(t, match) if match and match.started else {}
    message.text(topic_text(t, topic, rules, sky, ship_class, names), *map(small, footer))
    return message.add(row(*tabs[:3]), row(*tabs[3:]))


def _sky_and_class(match: Match, reader: int) -> tuple[Sky, str | None]:
    seat = match.seat_of(reader)
    if match.started:
        return match.sky, match.sky.ship(seat.ship).ship_class if seat else None
    # A lobby has no sky yet, so a sample of its scenario stands in.
    scenario, rng = match.options.scenario, random.Random(0)
    teams = scenario.sides or SHIP_IDS[: min(scenario.ship_counts)]
    classes = [class_of(match, seat) if seat else None] * len(teams)
    sky = scenarios.lay_out(scenario, teams, classes, match.options.rules, rng)
    return sky, sky.ships[0].ship_class


def _class_lines(t: Words, match: Match, sky: Sky, own: str | None) -> list[str]:
    """Say whose numbers the page gives, and how each class in the battle differs from the plain ship."""
    scenario = match.options.scenario
    classes = [name for name in dict.fromkeys(ship.ship_class for ship in sky.ships) if name]
    if not classes:
        return []

    def named(ship_class: str | None) -> str:
        return plain(scenarios.class_name(t, ship_class, scenario))

    return [
        t("The numbers above are for this class: {name}.", name=named(own)),
        *(f"{named(c)}: {numbers}" for c in classes if (numbers := scenarios.class_numbers(t, c, scenario))),
    ]
