"""Airship Battle: a Discord game master for a board game of airships."""

from bot.compat.importer import install as _install_released_names

_install_released_names()
