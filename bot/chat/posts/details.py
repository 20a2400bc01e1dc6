"""What a post keeps behind Details: its round's whole log, and how the dice can be checked."""

from bot.chat.posts.rounds import ONLY_THE_SEAL, names_in_scene
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, row
from bot.chat.ui.names import place_line
from bot.matches import viewing
from bot.outbox.message import Message, small
from bot.text.catalogue import Words
from bot.text.story import fitting, round_log

_PAGE = 3700  # A page of the log leaves this message room for its heading and its place.


async def send_details(answer: Answer, tap: Control) -> None:
    """Answer with a round's log, from the line whose number is the control's value."""
    t = answer.t
    if tap.page == ONLY_THE_SEAL:
        await answer.say(_about_the_seal(t))
        return
    match, scene = await viewing.board(answer.services, tap.match, tap.round)
    log = round_log(t, scene.events, scene.sky, names_in_scene(t, match, scene))
    first = int(tap.value) if tap.value.isdecimal() else 0
    rest = [*log, small(_about_the_seal(t))][first:]
    page = fitting(rest, _PAGE)
    title = t("Details of round {round}", round=tap.round) if tap.round else t("Details of the set-up")
    message = Message().text(f"## {title}", *page, small(place_line(t, match)))
    if len(page) < len(rest):
        message.add(row(button(t("Read on"), tap.to("details", first + len(page)))))
    await answer.show(message)


def _about_the_seal(t: Words) -> str:
    return t(
        "Every roll comes from one secret seed. The match's first post shows that seed's SHA-256, so it "
        "cannot be swapped, and the last post reveals the seed. Anyone can then check every roll by running "
        "`airship verify` on the record that is attached there."
    )
