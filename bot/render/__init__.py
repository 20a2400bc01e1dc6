"""Every picture, drawn in code. All functions are pure, and safe to call from several threads at once."""

from bot.render.pictures.board import draw_board
from bot.render.pictures.decks import draw_decks
from bot.render.pictures.dice import draw_dice
from bot.render.pictures.guide import draw_guide
from bot.render.pictures.own_deck import draw_own_deck, draw_placement
from bot.render.pictures.preview import draw_preview
from bot.render.pictures.replay import draw_replay
from bot.render.pictures.review import draw_review_chart, review_chart_file
from bot.render.pictures.review.mistake import draw_mistake
from bot.render.pictures.tournament import draw_bracket, draw_table
from bot.render.toolkit.canvas import Picture
from bot.render.toolkit.fonts import check_fonts
from bot.text.catalogue import words
from bot.text.names import Name

__all__ = [
    "Name",
    "Picture",
    "check_fonts",
    "draw_board",
    "draw_bracket",
    "draw_decks",
    "draw_dice",
    "draw_guide",
    "draw_mistake",
    "draw_own_deck",
    "draw_placement",
    "draw_preview",
    "draw_replay",
    "draw_review_chart",
    "draw_table",
    "review_chart_file",
    "words",
]
