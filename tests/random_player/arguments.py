"""Makes up the options of any command, and the text for any form: mostly plausible, sometimes bad."""

from discord import AppCommandOptionType as Type

from bot.scenarios import SHIPPED, shipped

_PLAUSIBLE = {
    "time": ["1 h", "1h", "30 min", "20 min", "90 min", "1h 15min", "2 godziny", "1d"],
    "time_zone": ["Europe/Warsaw", "Warszawa", "GMT+2", "Istanbul", "new york", "UTC"],
    "quiet_hours": ["22-8", "10pm-7am", "0:30–23:30", "off"],
    "scenario": [*SHIPPED, "Kocioł", "convoy", "Close quarters", "1"],
}
_ODD = [
    "off", "0", "-1", "1 s", "999999999999 days", "30 days", "31d", "nan", "1e9 h", "٣ h", "25-61", "Factory",
    "@everyone", "<@1>", "**", "`", "{name}", "%s", "=1+1", "../..", "a:b:c", "\u200b", "🎈" * 40, "ż" * 6000,
]  # fmt: skip
_CONVOY = """
name = "Convoy"
rules.round_limit = 6
sides = { sun = ["A", "B", "C"], moon = ["D", "E"] }
ai.C = "easy"
opening.loaded = true
mission = { team = "sun", protect = ["A"], harbour = { ships = ["A", "C"], area = [[14, 8], [25, 21]] } }
"""
_FILES = [
    text.encode()
    for text in (
        _CONVOY,
        shipped("skirmish").source.replace("Skirmish", "Close quarters").replace("Potyczka", "Z bliska"),
    )
]
_BAD_FILES = [b"", b"\xff\xfe\x00", b"name = ", b"[ruleset]\nnothing = 1"]
_BAD = 0.12  # This share of the values is bad.


def options_for(command, rng, community, snapshot, channel):
    """Every required option of a command from the bot's tree, and some of the others."""
    optional = min(0.6, 1.5 / max(1, len(command.parameters)))
    chosen = [p for p in command.parameters if p.required or rng.random() < optional]
    options = {
        p.display_name: _value(p, rng, community, snapshot, community.guild_of(channel)) for p in chosen
    }
    return {name: value for name, value in options.items() if value is not None}


def typed_into(rng, field, otherwise):
    """The text for a form's field."""
    return typed(rng, _PLAUSIBLE.get(field["custom_id"], [otherwise]), field["max_length"])


def typed(rng, plausible, longest):
    return rng.choice(_ODD if rng.random() < _BAD else plausible)[:longest]


def _value(parameter, rng, community, snapshot, guild):
    if parameter.choices:
        return rng.choice(parameter.choices).value
    match parameter.type:
        case Type.boolean:
            return rng.random() < 0.6
        case Type.string:
            return typed(rng, _PLAUSIBLE.get(parameter.name, ["Spring Cup"]), parameter.max_value or 6000)
        case Type.integer:
            least, most = parameter.min_value or 0, parameter.max_value or 2**53
            known = list(snapshot.matches)[-6:] if parameter.name == "match" else []
            return rng.choice([*known, *known, least, least, least + 1, least + 2, most])
        case Type.user:
            human = rng.choice(community.humans)
            return human.members.get(guild, human.user)
        case Type.channel:
            places = [community.handle(channel) for channel in community.channels(guild)] if guild else []
            return rng.choice([place for place in places if not place.is_thread] or [None])
        case Type.attachment:
            return "battle.toml", rng.choice([*_FILES * 4, *_BAD_FILES])
    raise NotImplementedError(f"teach the random player to fill in a {parameter.type.name} option")
