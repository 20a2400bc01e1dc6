"""A demo in which the first tap or command also opens a thread, and sends links to it and a menu by DM."""

import discord

import bot.demo
from bot.demo import guild

MENU = "ab:test_menu:0:0:::"

add_quick_starts = guild.add_quick_starts


class OneValueMenu(discord.ui.View):
    """Saves "Kept", whatever is picked."""

    @discord.ui.select(
        custom_id=MENU, options=[discord.SelectOption(label=label) for label in ("Kept", "Refused")]
    )
    async def menu(self, interaction, select):
        select.options[0].default = True
        await interaction.response.edit_message(view=self)


def add_thread_maker(client, captains):
    add_quick_starts(client, captains)

    @client.listen("on_interaction")
    async def open_thread(interaction):
        client.remove_listener(open_thread, "on_interaction")
        post = await interaction.channel.send("A thread grows here")
        thread = await post.create_thread(name="Albatross against Basilisk")
        first = await thread.send("The first post")
        await thread.send("A long post" + "\nmore" * 60)
        view = discord.ui.View().add_item(discord.ui.Button(label="Open the post", url=first.jump_url))
        await interaction.user.send(f"Play in {thread.mention}", view=view)
        await interaction.user.send(view=OneValueMenu(timeout=None))

    answer_as_usual = client.on_interaction

    @client.event
    async def on_interaction(interaction):
        if interaction.data.get("custom_id") != MENU:
            await answer_as_usual(interaction)


if __name__ == "__main__":
    guild.add_quick_starts = add_thread_maker
    bot.demo.main(None, open_browser=False)
