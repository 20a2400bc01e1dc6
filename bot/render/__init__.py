"""Every picture, drawn in code. All functions are pure, and safe to call from several threads at once."""

from bot.render.board import draw_board
from bot.render.canvas import Picture
from bot.render.decks import draw_decks, draw_placement
from bot.render.dice import draw_dice
from bot.render.guide import draw_guide
from bot.render.lettering import check_fonts
from bot.render.preview import draw_preview
from bot.render.replay import draw_replay, replay_frames

__all__ = [
    "Picture",
    "check_fonts",
    "draw_board",
    "draw_decks",
    "draw_dice",
    "draw_guide",
    "draw_placement",
    "draw_preview",
    "draw_replay",
    "replay_frames",
]
