"""Stores the scenarios that a server's moderators have saved for its members."""

import logging

from pydantic import ValidationError

from bot.model import Stored
from bot.scenarios import Scenario
from bot.scenarios.scenario import Text
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


class Label(Stored):
    """What a menu needs of a scenario. Whole ones can be too large to load for every menu."""

    name: Text
    blurb: Text
    for_duel: bool


async def labels(tx: Transaction, guild: int) -> dict[int, Label]:
    """Return the label of each scenario on the shelf by its number, the oldest first."""
    found = {}
    for number, label in await tx.rows("SELECT id, label FROM shelf WHERE guild = ? ORDER BY id", guild):
        try:
            found[number] = Label.model_validate_json(label)
        except ValidationError:
            log.warning("Scenario %d on a shelf cannot be read, so it is left out", number)
    return found


async def load(tx: Transaction, number: int) -> tuple[Scenario | None, int]:
    """Return a scenario, or None if it cannot be read, and who saved it."""
    [(document, user)] = await tx.rows("SELECT scenario, user FROM shelf WHERE id = ?", number)
    try:
        return Scenario.model_validate_json(document), user
    except ValidationError:
        log.warning("Scenario %d on a shelf cannot be read", number)
        return None, user


async def save(
    tx: Transaction, guild: int, user: int, label: Label, scenario: Scenario, replacing: int | None
) -> None:
    documents = label.model_dump_json(), scenario.model_dump_json()
    await tx.run("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?)", replacing, guild, user, *documents)


async def remove(tx: Transaction, number: int) -> None:
    await tx.run("DELETE FROM shelf WHERE id = ?", number)
