"""Every kind of message has a sender, and every notice is sent and says what it is about."""

from bot.chat.senders import SENDERS
from bot.matches.messages import Notice
from bot.matches.unit_of_work import unit_of_work
from bot.store.outbox import KINDS
from bot.tournaments.progress import changing
from bot.tournaments.work import TournamentNotice, load
from tests.backend import as_bot
from tests.world import HOUR, text

SAMPLE = {
    **dict.fromkeys(["round", "number", "user", "tournament", "seed", "duel", "paused"], 1),
    **{"ship": "A", "offer": "draw", "waiting": ["B"], "amount": HOUR, "until": 2e9, "deadline": 2e9},
    **{"seeds": (2, 3), "result": {"how": "ruling", "winner": 2}},
}
# Other tests know these notices by their kind alone.
WORDING = {
    "Bye": "you have a bye",
    "CalledOff": "agree to call the match off",
    "CaptainBack": "is back in command",
    "CannotStart": "cannot start as it stands",
    "Conceded": "concedes, and falls",
    "DowntimeCredited": "give that time back: 1 hour",
    "Extended": "extends the deadline: 1 hour more",
    "Forfeited": "and forfeits",
    "GoesOn": "pause is over",
    "GoingAway": "is away until",
    "LastWarning": "Miss one more round",
    "LeftOverRules": "does not accept the new rules",
    "LeftServer": "has left the server",
    "Offered": "offers a draw",
    "OfferWithdrawn": "withdraws the offer",
    "Paused": "is paused",
    "Restored": "restored from a backup",
    "Resumed": "resumes the match",
    "RoundForced": "closes the round now",
    "Ruled": "rules that",
    "ShipKept": "keeps the ship",
    "ShipTaken": "has been handed on",
    "StoodIn": "no longer waits",
    "TournamentRestored": "restored from a backup",
}
SENT = [kind for kind in KINDS.values() if not kind.__subclasses__()]


def samples(base):
    """One notice of each kind, or one for each reason that a kind can give."""
    for kind in (kind for kind in SENT if issubclass(kind, base)):
        fields = {name: SAMPLE[name] for name in kind.model_fields if name in SAMPLE}
        reasons = kind.model_json_schema()["properties"].get("why", {}).get("enum")
        yield from [kind(**fields, why=why) for why in reasons] if reasons else [kind(**fields)]


def check_told(notices, messages):
    for notice, message in zip(notices, messages, strict=True):
        assert WORDING.get(type(notice).__name__, "") in text(message)


def test_every_kind_has_a_sender():
    assert WORDING.keys() < KINDS.keys()
    assert [kind for kind in SENT if not issubclass(kind, tuple(SENDERS))] == []


async def test_every_notice_about_a_match_is_sent(world):
    a, _ = await world.started()
    # These go only while their question is open.
    asking = ("Invited", "RulesChanged", "AllAnswered", "AskedWhileAway")
    notices = [x for x in samples(Notice) if type(x).__name__ not in asking]
    posts, dms = len(world.posts()), len(a.dms)

    async def send_all():
        async with unit_of_work(world.services, 1) as work:
            for notice in notices:
                await work.announce(notice, world.moderator.id)
                await work.tell(a.id, notice, world.moderator.id)

    await as_bot(world, send_all())
    check_told(notices, world.posts()[posts:])
    check_told(notices, a.dms[dms:])


async def test_every_notice_about_a_tournament_is_sent(world, no_lots):
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    _, second, _ = captains = [world.person(f"Captain {n}") for n in range(3)]
    for captain in captains:
        await captain.tap("cup_join")
    await world.moderator.tap("cup_start")
    notices, dms = list(samples(TournamentNotice)), len(second.dms)

    async def send_all():
        services = world.services
        async with services.transaction() as tx, changing(services, tx, await load(tx, 1)) as work:
            for notice in notices:
                await work.tell(notice, 2)

    await as_bot(world, send_all())
    check_told(notices, second.dms[dms:])
