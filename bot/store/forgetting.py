"""Takes one person out of every table, and out of a match's document that cannot be read."""

import json
import re
from typing import Any

from bot.scenarios import AiLevel
from bot.store import daily, drafts, ids, tournaments
from bot.store.transaction import Transaction

_TEXT = r'"(?:[^"\\]|\\.)*(?:"|\\?$)'  # It matches a JSON string, also one that is cut off.


async def erase_rows(tx: Transaction, user: int) -> None:
    """Delete a person's rows. In a tournament only their seed stays, since others' results refer to it."""
    await tournaments.mark_due(tx, user)
    # A no or a block belongs to whoever gave it, so being forgotten must not lift it.
    await tx.run("UPDATE OR REPLACE refusals SET asker = ? WHERE asker = ?", ids.alias(user), user)
    await daily.keep_as_tried(tx, user)
    for statement in (
        "DELETE FROM outbox WHERE reader = ?1 OR place != 'channel' AND address = ?1",
        "DELETE FROM outbox WHERE actor = ? AND kind = 'ShipOffered'",  # Only its actor could answer it.
        "DELETE FROM rivalries WHERE rival = ?",
        "UPDATE outbox SET actor = NULL WHERE actor = ?",
        "UPDATE matches SET maker = NULL WHERE maker = ?",
        "UPDATE tournaments SET maker = NULL WHERE maker = ?",
        "UPDATE contestants SET user = NULL, withdrawn = withdrawn OR tournament IN"
        f" (SELECT id FROM tournaments WHERE {tournaments.OPEN}) WHERE user = ?",
    ):
        await tx.run(statement, user)
    for table in await ids.tables_with(tx, "user"):
        await tx.run(f"DELETE FROM {table} WHERE user = ?", user)


async def erase_from_unreadable(tx: Transaction, match_id: int, user: int, stand_in: AiLevel | None) -> None:
    """Take a person and their drafts out of a match whose document cannot be read. All else is kept."""
    [(document,)] = await tx.rows("SELECT CAST(state AS TEXT) FROM matches WHERE id = ?", match_id)
    document, ships = _without_person(document, user, stand_in)
    await tx.run("UPDATE matches SET state = ? WHERE id = ?", document, match_id)
    for ship in ships:
        await drafts.discard(tx, match_id, ship)


def _without_person(document: str, user: int, stand_in: str | None) -> tuple[str, list[str]]:
    """Return the document without the person, whose seat goes to the AI `stand_in`, and their ships."""
    ships: list[str] = []

    def scrub(value: Any) -> Any:
        if isinstance(value, list):
            return [scrub(item) for item in value if item != user]
        if not isinstance(value, dict):
            return None if value == user else value
        if value.get("user") == user and "ship" in value:
            ships.append(str(value["ship"]))
            return {"ship": value["ship"], "ai": stand_in}
        if value.get("user") == user and "first_ship" in value:
            return {"user": None, "first_ship": value["first_ship"], "starter": value.get("starter")}
        if value.get("named_by") == user:
            value = value | {"ship_name": ""}
        return {key: scrub(item) for key, item in value.items() if key != str(user)}

    try:
        return json.dumps(scrub(json.loads(document)), ensure_ascii=False, separators=(",", ":")), ships
    except (ValueError, RecursionError):
        seats = re.findall(rf'"ship":"(\w+)","user":{user}\b', document)
        return _without_person_in_text(document, user), seats


def _without_person_in_text(document: str, user: int) -> str:
    """Blank the id, and what the person may have typed, in text that is not even JSON."""
    number = re.compile(rf"(?<!\d){user}(?!\d)")
    first, *seats = re.split(r'(?<!\\)(?="user":)', document)
    if re.search(rf'"attached_by":{user}\b', first):  # The match's options come before its seats.
        first = _blank(first, "name|en|pl|source")
    kept = [
        _blank(seat, "captain|ship_name")
        if re.match(rf'"user":\s*{user}\b', seat)
        else re.sub(rf'(?<="ship_name":){_TEXT}(?=,"named_by":{user}\b)', '""', seat)
        for seat in seats
    ]
    return number.sub("null", "".join([first, *kept]))


def _blank(text: str, fields: str) -> str:
    return re.sub(rf'("(?:{fields})":\s*){_TEXT}', r'\1""', text)
