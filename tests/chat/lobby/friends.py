"""Short ways through the starting of a match."""

from tests.world import text


def friends(world, count=2):
    return [world.person(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")[:count]]


async def duel(world, a, b, **options):
    """Challenge and accept. Returns the newest thread, if there is one."""
    await a.run("airship challenge", opponent=b.member, **options)
    await b.tap("accept_seat")
    return world.channel.threads[-1] if world.channel.threads else None


async def open_lobby(world, maker, *others, **options):
    await maker.run("airship challenge", **options)
    for other in others:
        await other.tap("join")


def lines(world):
    """What the bot keeps in the channel, without Discord's own notes of new threads."""
    return [text(message) for message in world.posts() if not message.is_system()]


def linked(world, number, channel):
    """How a match's line names it."""
    return f"**[Match {number}](https://discord.com/channels/{world.guild.id}/{channel.id})**"
