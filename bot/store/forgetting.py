"""Takes one person out of every table, and out of a match's document that cannot be read."""

import json
import re
from typing import Any

from bot.model.match import AiLevel
from bot.store import drafts, tournaments
from bot.store.transaction import Transaction

_TEXT = r'"(?:[^"\\]|\\.)*(?:"|\\?$)'  # It matches a JSON string, also one that is cut off.
_TYPED_BY_CAPTAIN = ("captain", "ship_name")


_OWN_ROWS = (
    *("people", "members", "results", "ratings", "season_places"),
    *("captains", "entrants", "bystanders", "placements", "questions"),
)


async def erase_rows(tx: Transaction, user: int) -> None:
    """Delete a person's rows. In a tournament only their seed stays, since others' results refer to it."""
    await tournaments.mark_due(tx, user)
    for table in _OWN_ROWS:
        await tx.run(f"DELETE FROM {table} WHERE user = ?", user)
    for statement in (
        "DELETE FROM outbox WHERE reader = ?1 OR place = 'user' AND address = ?1",
        "UPDATE outbox SET actor = NULL WHERE actor = ?",
        "UPDATE matches SET maker = NULL WHERE maker = ?",
        "UPDATE tournaments SET maker = NULL WHERE maker = ?",
        "UPDATE contestants SET user = NULL, withdrawn = withdrawn OR tournament IN"
        f" (SELECT id FROM tournaments WHERE {tournaments.OPEN}) WHERE user = ?",
    ):
        await tx.run(statement, user)


async def erase_from_unreadable(tx: Transaction, match_id: int, user: int, stand_in: AiLevel) -> None:
    """Take a person and their drafts out of a match whose document cannot be read. All else is kept."""
    [(document,)] = await tx.rows("SELECT CAST(state AS TEXT) FROM matches WHERE id = ?", match_id)
    document, ships = _without_person(document, user, stand_in)
    await tx.run("UPDATE matches SET state = ? WHERE id = ?", document, match_id)
    for ship in ships:
        await drafts.discard(tx, match_id, ship)


def _without_person(document: str, user: int, stand_in: str) -> tuple[str, list[str]]:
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
        return {key: scrub(item) for key, item in value.items() if key != str(user)}

    try:
        return json.dumps(scrub(json.loads(document)), ensure_ascii=False, separators=(",", ":")), ships
    except (ValueError, RecursionError):
        seats = re.findall(rf'"ship":"(\w+)","user":{user}\b', document)
        return _without_person_in_text(document, user), seats


def _without_person_in_text(document: str, user: int) -> str:
    """Blank the id, and the names that follow it before the next seat, in text that is not even JSON."""
    first, *seats = re.split(r'(?<!\\)(?="user":)', document)
    names = re.compile(rf'("(?:{"|".join(_TYPED_BY_CAPTAIN)})":\s*){_TEXT}')
    number = re.compile(rf"(?<!\d){user}(?!\d)")
    kept = [names.sub(r'\1""', seat) if re.match(rf'"user":\s*{user}\b', seat) else seat for seat in seats]
    return number.sub("null", "".join([first, *kept]))
