"""Works out whether a panel from the first release, whose Ready names no draft, shows the saved one."""

import discord

from bot.engine.position import Position
from bot.matches.play.orders import PanelState
from bot.text.briefing import crew_line, sheet_lines
from bot.text.catalogue import LANGUAGES, Words, words

# Labels that have been reworded since: today's, and what those panels say.
_REWORDED = {"**Gaś pożar:**": "**Gaś:**"}


def shows_draft(message: discord.Message | None, state: PanelState) -> bool:
    """Whether the message spells out the saved draft, as those panels did under their picture."""
    blocks = [
        f"{part.content}\n"
        for frame in (message.components if message else ())
        for part in getattr(frame, "children", ())
        if isinstance(part, discord.TextDisplay)
    ]
    spellings = tuple(f"{_spelled_out(words(language), state)}\n" for language in LANGUAGES)
    return any(block.startswith(spellings) for block in blocks)


def _spelled_out(t: Words, state: PanelState) -> str:
    sky = state.match.sky
    if isinstance(sky, Position):
        spelling = "\n".join(sheet_lines(t, sky.ship(state.seat.ship), state.draft.sheet))
        for today, then in _REWORDED.items():
            spelling = spelling.replace(today, then)
        return spelling
    return t("**Crew:** {crew}", crew=crew_line(t, state.draft.crew))
