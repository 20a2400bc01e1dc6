"""Retired names of bot.chat."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.posts.requests import REQUESTS, which_match
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.model.match import Header


async def show_panel(answer: Answer, control: Control) -> None:
    await REQUESTS["orders"](answer, control)


async def show_board(answer: Answer, control: Control) -> None:
    await REQUESTS["board"](answer, control)


async def show_replay(answer: Answer, control: Control) -> None:
    await REQUESTS["replay"](answer, control)


async def show_rules(answer: Answer, control: Control) -> None:
    await REQUESTS["rules"](answer, control)


async def ask_to_concede(answer: Answer, control: Control) -> None:
    await REQUESTS["concede"](answer, control)


async def for_one_of(answer: Answer, matches: Sequence[Header], request: Control) -> None:
    """Carry out the request, after asking which match is meant if there are several."""
    if match := await which_match(answer, matches, request.action, request.value):
        await REQUESTS[request.action](answer, replace(request, match=match))
