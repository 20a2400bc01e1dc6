"""Names, languages, and being forgotten."""

import re

from bot.cogs.translator import NAMES
from tests.world import labels, text

HOSTILE = [
    "@everyone <@1> **x**",
    "https://e.example [a](b)",
    "🎈🔥 :x: <:y:1>",
    "\u202eשלום",
    "W" * 32,
    "W" * 32,
]


async def test_names_stay_plain_text_and_ping_nobody(world, pictures):
    captains = await world.battle(HOSTILE)
    await world.moderator.run("battle resolve")
    for captain in captains[:3]:
        await captain.concede()
    await captains[0].run("airship stats")

    everything = "\n".join(text(m) for m in world.channel.history() + [m for c in captains for m in c.dms])
    # The bot's own links are allowed.
    everything = everything.replace(f"(https://discord.com/channels/{world.guild.id}/", "(")
    for live in ("@everyone", "<@1>", "**x**", "https://", "[a](b)", ":x:", "\u202e"):
        assert live not in everything
    assert f"**E** Ember ({'W' * 32})" in everything and f"**F** Fortune ({'W' * 32})" in everything
    sent = [r.json for r in world.env.http_requests if r.method != "GET" and "everyone" in str(r.json)]
    assert sent and all(body["allowed_mentions"]["parse"] == [] for body in sent)


async def test_a_polish_match_is_polish_throughout_unless_a_person_has_chosen_otherwise(
    world, speak, pictures
):
    world.furnish("pl")
    a, b = await world.lobby()
    assert "Dołącz" in labels(world.posts()[0])
    await b.run("airship settings", language="en")
    await world.moderator.tap("start")
    assert "Gotowe" in labels(a.panel) and "Ready" in labels(b.panel)
    assert "Poddaję się" in labels(await a.run_in_dm("airship concede"))

    await a.tap("ready")
    speak("pl")
    await b.tap("ready")
    assert "Runda 1" in text(a.panel) and "Round 1" in text(b.panel) and "strzela" in text(world.post)
    await a.run("airship settings", language="en")
    assert "Ready" in labels(await a.run("airship orders"))


async def test_every_page_fits_in_polish(world, speak, pictures):
    speak("pl")
    world.furnish("pl")
    a, *_ = await world.battle(6, teams="alone", clock="turn")
    every = dict.fromkeys((await world.ship("A")).crew, 3)
    await world.arrange(A={"fire": every, "damage": every, "cards": dict.fromkeys(every, 1)})
    await a.run("airship orders")
    for page in ("crew", "guns", "damage", "more", "course"):
        assert not re.search(r"\b(the|and|your|crew|gun)\b", text(await a.tap("page", value=page)))


async def test_every_command_has_a_valid_polish_name_and_description(world):
    (sync,) = [r.json for r in world.env.http_requests if r.method == "PUT"]

    def check(entries):
        names = [entry["name_localizations"]["pl"] for entry in entries]
        assert len(set(names)) == len(names)
        for entry, name in zip(entries, names, strict=True):
            assert f"/{entry['name']}" in NAMES
            assert re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower()
            assert name not in [other["name"] for other in entries if other is not entry]
            assert entry["description"] != entry["description_localizations"]["pl"]
            assert len(entry["description_localizations"]["pl"]) <= 100
            assert all(len(choice["name_localizations"]["pl"]) <= 100 for choice in entry.get("choices", ()))
            check(entry.get("options", ()))

    check([entry for entry in sync if entry["type"] == 1])
    for menu in (entry for entry in sync if entry["type"] != 1):  # These may have spaces.
        assert f"/{menu['name']}" in NAMES and 1 <= len(menu["name_localizations"]["pl"]) <= 32


async def test_forget_removes_a_person_and_leaves_their_match_playable(world):
    a, b = await world.battle(["Forgetful One", "Captain B"])
    await a.concede()
    await a.tap("rematch")
    await b.tap("accept_seat")
    await a.fill_in("name", name="Secret Gull")
    await a.run("airship settings", time_zone="Asia/Tokyo")
    await a.run("airship practice")

    await a.confirm("airship forget")

    stored = b"".join(file.read_bytes() for file in world.settings.data_dir.iterdir())
    assert b"Captain B" in stored
    for trace in ("Forgetful", "Secret Gull", "Tokyo", str(a.id), str(a.user.dm_channel.id)):
        assert trace.encode() not in stored
    assert a.id.to_bytes(8, "big") not in stored and b.id.to_bytes(8, "big") in stored
    assert "Forgetful" not in text(await b.run("airship stats"))
    await b.tap("ready")
    assert await world.round(2) == 1 and "Forgetful" not in text(world.post)
