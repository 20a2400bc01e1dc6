"""A demo whose channel holds the first pages of panels from played battles, to measure and look at.

Usage: python -m tests.browser.panels_demo [LANGUAGE [BATTLE [PAGE]]]
"""

import sys

import bot.demo
from bot.chat.panel.layout import panel_message
from bot.demo import guild
from bot.text.catalogue import words
from tests.chat.panel.scenes import battle_states

BATTLES = {
    "duel": {"ships": 2},
    "teams": {"ships": 4, "scenario": "skirmish"},
    "six": {"ships": 6, "scenario": "beacon", "classes": ["cutter", "ironclad", None] * 2},
    "melee": {"ships": 5, "scenario": "skirmish", "teams": "alone"},
}
WORST = 4


def chosen_states(battle):
    """The first panel, one from the middle of the battle, and those of the most badly hurt ships."""
    states = list(battle_states(**BATTLES[battle]))

    def trouble(state):
        ship = state.match.sky.ship(state.seat.ship)
        return (
            sum(map(bool, ship.damage.values()))
            + 2 * sum(map(bool, ship.fire.values()))
            + len(state.match.sky.aloft())
        )

    return [states[0], states[len(states) // 3], *sorted(states, key=trouble)[-WORST:]]


def add_panel_maker(client, captains):
    language, battle, page = [*sys.argv[1:], *("en", "duel", "")[len(sys.argv) - 1 :]]

    @client.event
    async def on_interaction(interaction):
        await interaction.response.defer()
        for name in BATTLES if battle == "all" else [battle]:
            for state in chosen_states(name):
                message = await panel_message(client.render_pool, "taps", words(language), state, page)
                await interaction.channel.send(view=message.view(), files=message.files())


if __name__ == "__main__":
    guild.add_quick_starts = add_panel_maker
    bot.demo.main(None, open_browser=False)
