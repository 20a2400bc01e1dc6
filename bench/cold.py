"""Prints the milliseconds that a new process takes over its first board: no font loaded, no sprite drawn."""

import time

from bench.battles import six_ship_rounds
from bot.render import draw_board
from bot.text.catalogue import words

if __name__ == "__main__":
    played = next(six_ship_rounds()).played
    start = time.perf_counter()
    draw_board(words("en"), played.position, played.events, {})
    print((time.perf_counter() - start) * 1000)
