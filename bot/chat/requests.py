"""What anyone can ask about a match. A command and a button that do the same share a function here."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle, ui

from bot.chat.answering import Answer
from bot.chat.card import Card, small
from bot.chat.controls import Control, button, choice, row
from bot.chat.notices import names_in, place_line
from bot.chat.panel import panel_card
from bot.chat.posts import draw_scene, replay, round_card
from bot.engine.position import HouseRules
from bot.matches import history, orders
from bot.matches.editing import load
from bot.matches.refusal import Refusal
from bot.render import draw_guide
from bot.store.models import Header
from bot.text.briefing import house_rules_line
from bot.text.guide import TOPICS, topic_text, topic_title


async def show_panel(answer: Answer, control: Control) -> None:
    desk = await orders.open_panel(answer.hall, control.match, answer.player)
    await answer.show(await panel_card(answer.studio, "taps", answer.t, desk))


async def show_board(answer: Answer, control: Control) -> None:
    """`control.value` is a past round, or empty for the present."""
    async with answer.hall.db.read() as tx:
        match = await load(tx, control.match)
        scene = await history.scene_after(tx, match, int(control.value) if control.value else None)
    pictures = await draw_scene(answer.studio, "taps", answer.t, match, scene)
    await answer.show(round_card(answer.t, match, scene, pictures))


async def show_replay(answer: Answer, control: Control) -> None:
    t = answer.t
    async with answer.hall.db.read() as tx:
        match = await load(tx, control.match)
        record = await history.public_record(tx, match)
    if len(record.rounds) < 2:
        raise Refusal(lambda t: t("No ship has moved yet, so there is nothing to replay."))
    picture = await replay(answer.studio, t, record, names_in(t, match))
    await answer.show(Card().text(place_line(t, match)).picture(picture))


async def show_rules(answer: Answer, control: Control) -> None:
    """`control.value` is the topic; match 0 stands for the standard rules."""
    t, rules, house_rules = answer.t, HouseRules(), None
    if control.match:
        async with answer.hall.db.read() as tx:
            match = await load(tx, control.match)
        rules = match.options.rules
        house_rules = small(f"{place_line(t, match)} · {house_rules_line(t, rules)}")
    topic = next((topic for topic in TOPICS if topic == control.value), TOPICS[0])
    tabs = [choice(topic_title(t, tab), control.to("topic", tab), chosen=tab == topic) for tab in TOPICS]
    card = Card().text(f"## {topic_title(t, topic)}")
    card.picture(await answer.studio.draw("taps", lambda: draw_guide(t, topic)))
    await answer.show(card.text(topic_text(t, topic, rules), house_rules).add(row(*tabs[:3]), row(*tabs[3:])))


async def ask_to_concede(answer: Answer, control: Control) -> None:
    t = answer.t
    async with answer.hall.db.read() as tx:
        match = await load(tx, control.match)
    orders.own_seat(match, answer.player)
    await answer.say(
        f"{place_line(t, match)}: " + t("your ship will fall at once, and that cannot be undone."),
        button(t("Concede"), Control("concede_now", match.id), ButtonStyle.danger),
    )


REQUESTS: dict[str, Callable[[Answer, Control], Awaitable[None]]] = {
    "orders": show_panel,
    "board": show_board,
    "replay": show_replay,
    "rules": show_rules,
    "concede": ask_to_concede,
}


async def for_one_of(answer: Answer, matches: Sequence[Header], request: Control) -> None:
    """Carry out the request, after asking which match is meant if there are several."""
    t = answer.t
    if not matches:
        raise Refusal(
            lambda t: t("No battle has started here, and you are in none. Try `/airship practice`.")
        )
    if len(matches) == 1:
        await REQUESTS[request.action](answer, replace(request, match=matches[0].id))
        return
    options = [
        discord.SelectOption(
            label=_menu_label(answer, match)[:100],
            description=t("Round {round}", round=match.round),
            value=replace(request, match=match.id).custom_id,
        )
        for match in matches
    ]
    await answer.say(t("Which match?"), ui.Select(custom_id=Control("pick").custom_id, options=options))


def _menu_label(answer: Answer, match: Header) -> str:
    if match.guild is None or match.channel is None:
        return place_line(answer.t, match)
    guild = answer.interaction.client.get_guild(match.guild)
    channel = guild.get_channel_or_thread(match.channel) if guild else None
    where = [f"#{channel.name}" if channel else "", guild.name if guild else ""]
    return " · ".join(filter(None, [answer.t("Match {match}", match=match.id), *where]))
