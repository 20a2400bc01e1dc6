"""Retries: duels against `hard` that start from a round of a battle that is over, and count for nothing."""

from bot.ai.review import fought_rounds
from bot.ai.roles import is_plain_duel
from bot.engine.record import Record
from bot.matches import viewing
from bot.matches.moderation import cancel_in
from bot.model.match import Match, Options, Solo
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.solo.battles import own_seat, start_from
from bot.store import battles, matches, typed_words
from bot.store.transaction import Transaction

MOST_OPEN = 3  # A person who starts one more loses their oldest.


async def play_from(services: Services, player: Player, match_id: int, round: int, ship: str) -> Match:
    """Return the person's open retry of this round and ship, starting one if there is none."""
    source, record = await viewing.record_so_far(services, match_id)
    ships = [each.id for each in record.setup.ships]
    fought = any(each.played.round == round for each in fought_rounds(record))
    if not (source.over and fought and is_plain_duel(record.setup) and ship in ships):
        raise Refusal(lambda t: t("Only a round of a duel that is over can be played again."))
    return await _open(services, player, Solo(kind="retry", number=match_id), source, record, round, ship)


async def start_over(services: Services, player: Player, match_id: int) -> Match:
    """Begin a retry anew, and end it if it is open. A repeated request starts only one."""
    if await viewing.find(services, match_id) is None:
        raise Refusal(
            lambda t: t("That try is no longer kept. **Play from here** in a review starts another.")
        )
    old, record = await viewing.record_so_far(services, match_id)
    if not (old.solo and old.solo.kind == "retry"):
        raise Refusal(lambda t: t("Only a round of a duel that is over can be played again."))
    ship = own_seat(old, player).ship
    return await _open(services, player, old.solo, old, record, record.rounds[0].round + 1, ship)


async def _open(
    services: Services, player: Player, solo: Solo, source: Match, record: Record, round: int, ship: str
) -> Match:
    before = next(played for played in record.rounds if played.round == round - 1)
    kept = {"rules", "first_mate", "other_scenario", "scenario_attached"}
    options = Options(**{name: getattr(source.options, name) for name in kept})
    async with services.transaction() as tx:
        others = []
        for match in await matches.self_paced_of(tx, player.id):
            if match.solo == solo and await _opens_at(tx, match, round, ship, player.id):
                if match.id != source.id and match.status == "running":  # Only a fault pauses one.
                    return match
                await cancel_in(services, tx, match.id, None)
            elif match.solo and match.solo.kind == "retry":
                others.append(match)
        for match in others[: 1 - MOST_OPEN]:
            await cancel_in(services, tx, match.id, None)
        match = await start_from(services, tx, player, solo, options, record.setup, before, ship)
        if options.scenario_attached:  # Its words are those of whoever attached it.
            await typed_words.erase_scenario(tx, match.id)
        return match


async def _opens_at(tx: Transaction, retry: Match, round: int, ship: str, user: int) -> bool:
    seat = retry.seat_of(user)
    return seat is not None and seat.ship == ship and await battles.first_round(tx, retry.id) == round - 1
