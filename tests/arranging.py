"""Short ways to read a person's DMs, and to concede."""

from tests.world import buttons, text


def dms(person, containing):
    return [message for message in person.dms if containing in text(message)]


def dm_with(person, label):
    return [message for message in person.dms if label in buttons(message)][-1]


def stamp(moment):
    """How a message shows this moment."""
    return f"<t:{int(moment.timestamp())}:f>"


async def concede(person):
    return await person.tap("Concede", await person.run("airship concede"))
