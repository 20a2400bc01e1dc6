"""Every kind of message has a sender, and every notice can be sent."""

from bot.chat.senders import SENDERS
from bot.matches.lobby.invitations import Invited
from bot.matches.messages import Notice
from bot.matches.unit_of_work import unit_of_work
from bot.store.outbox import Content
from bot.tournaments.progress import changing
from bot.tournaments.work import TournamentNotice, load
from tests.backend import as_bot
from tests.fixtures.databases.fields import subclasses
from tests.world import HOUR

SAMPLE = {
    **dict.fromkeys(["round", "number", "user", "tournament", "seed", "duel"], 1),
    **{
        "ship": "A",
        "paused": True,
        "offer": "pause",
        "waiting": ["B"],
        "amount": HOUR,
        "until": 2e9,
        "deadline": 2e9,
    },
    **{"seeds": (2, 3), "result": {"how": "ruling", "winner": 2}},
}


def kinds_of(base):
    return [kind for kind in subclasses(base) if not kind.__subclasses__()]


def samples(base):
    """One notice of each kind, and one for each reason that a kind can give."""
    for kind in kinds_of(base):
        fields = {name: SAMPLE[name] for name in kind.model_fields if name in SAMPLE}
        reasons = kind.model_json_schema()["properties"].get("why", {}).get("enum")
        yield from [kind(**fields, why=why) for why in reasons] if reasons else [kind(**fields)]


def test_every_kind_has_a_sender():
    assert [kind for kind in kinds_of(Content) if not issubclass(kind, tuple(SENDERS))] == []


async def test_every_notice_about_a_match_is_sent(world):
    a, _ = await world.started()
    notices = [notice for notice in samples(Notice) if not isinstance(notice, Invited)]  # It needs a lobby.
    before = len(world.posts()), len(a.dms)

    async def send_all():
        async with unit_of_work(world.services, 1) as work:
            for notice in notices:
                await work.announce(notice, world.moderator.id)
                await work.tell(a.id, notice, world.moderator.id)

    await as_bot(world, send_all())
    assert (len(world.posts()) - before[0], len(a.dms) - before[1]) == (len(notices), len(notices))


async def test_every_notice_about_a_tournament_is_sent(world):
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    _, second, _ = captains = [world.person(f"Captain {n}") for n in range(3)]
    for captain in captains:
        await captain.tap("cup_join")
    await world.moderator.tap("cup_start")
    notices, before = list(samples(TournamentNotice)), len(second.dms)

    async def send_all():
        services = world.services
        async with services.transaction() as tx, changing(services, tx, await load(tx, 1)) as work:
            for notice in notices:
                await work.tell(notice, 2)

    await as_bot(world, send_all())
    assert len(second.dms) - before == len(notices)
