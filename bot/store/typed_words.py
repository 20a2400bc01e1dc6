"""Erases the words of a scenario that someone attached, and the names of the tournaments that they opened.

It works on the stored JSON, and so reaches documents that this release cannot load.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from bot.scenarios import shipped
from bot.store.tournaments import OPEN
from bot.store.transaction import Transaction
from bot.text.catalogue import LANGUAGES, language_of, later, words

_NO_TEXT = dict.fromkeys(LANGUAGES, "")


async def matches_with_scenario_of(tx: Transaction, user: int) -> list[int]:
    """Return the matches whose scenario the person attached, or saved on a shelf."""
    return [number for (number,) in await tx.rows("SELECT id FROM matches WHERE attached_by = ?", user)]


def _class_keys(state: str) -> list[str]:
    try:
        return list(json.loads(state)["options"]["other_scenario"]["classes"])
    except (ValueError, LookupError, TypeError):
        return re.findall(r'"(?!other_scenario)([^"]+)":\{"name":\{', state)


async def erase_scenario(tx: Transaction, match_id: int) -> None:
    """Take the text out of one match's scenario. Its numbers stay, so the match goes on."""
    rows = await tx.rows("SELECT CAST(state AS TEXT) FROM matches WHERE id = ?", match_id)
    standard, classes = shipped().classes, [key for (state,) in rows for key in _class_keys(state)]
    own = [key for key in classes if key not in standard]
    keys = {key: f"class_{n}" for n, key in enumerate(own, 1)}
    names = {key: asdict(standard[key]) for key in classes if key in standard} | {
        new: {"name": _in_each_language(later("Class {n}"), n=n), "blurb": _NO_TEXT}
        for n, new in enumerate(keys.values(), 1)
    }

    def renamed(document: Any) -> Any:
        return _with_class_keys(document, keys)

    def wordless(state: Any) -> Any:
        state = renamed(state)
        state["options"]["attached_by"] = None
        name = _in_each_language(later("Custom scenario"))
        state["options"]["other_scenario"] |= {
            "name": name,
            "blurb": _NO_TEXT,
            "classes": names,
            "source": "",
        }
        return state

    for table, column, where, change in (
        ("matches", "state", "id", wordless),
        ("battles", "setup", "match", renamed),
        ("rounds", "played", "match", renamed),
    ):
        for rowid, text in await tx.rows(f"SELECT rowid, {column} FROM {table} WHERE {where} = ?", match_id):
            changed = _changed(text, change, keys)
            await tx.run(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed, rowid)


def _in_each_language(message: str, **values: int) -> dict[str, str]:
    return {language: words(language)(message, **values) for language in LANGUAGES}


def _with_class_keys(value: Any, keys: Mapping[str, str], field: str = "") -> Any:
    """Return a document with these new keys for its classes of ship, and no name for its ruleset."""
    if isinstance(value, list):
        return [_with_class_keys(item, keys) for item in value]
    if not isinstance(value, dict):
        return keys.get(value, value) if field in ("class", "ship_class") else value
    if field == "classes":
        return {keys.get(key, key): item for key, item in value.items()}
    kept = (key for key in value if (field, key) != ("ruleset", "name"))
    return {key: _with_class_keys(value[key], keys, key) for key in kept}


def _changed(text: str, change: Callable[[Any], Any], keys: Mapping[str, str]) -> str:
    """Apply the change to a document. One that is spoilt gets the new keys, and loses its ruleset's name."""
    try:
        return json.dumps(change(json.loads(text)), ensure_ascii=False, separators=(",", ":"))
    except (ValueError, LookupError, TypeError):
        text = re.sub(r'"name":"(?:[^"\\]|\\.)*"?', '"name":""', text)
        return re.sub(r'(?<=")[^"]+(?=")', lambda word: keys.get(word[0], word[0]), text)


async def erase_tournament_names(tx: Transaction, user: int) -> None:
    """Name each tournament that the person opened by its number, in its duels too."""
    for number, guild, state in await tx.rows(
        "SELECT id, guild, state FROM tournaments WHERE maker = ?", user
    ):
        try:
            tournament = json.loads(state)
            old, language = tournament["name"], language_of(tournament["language"])
        except (ValueError, LookupError):  # Nothing can be done with such a document any more.
            await tx.run("UPDATE tournaments SET state = '' WHERE id = ?", number)
            old, language = "", "en"
        new = f"{words(language)('Tournament')} {number}"
        await tx.run(
            f"UPDATE tournaments SET state = json_set(state, '$.name', ?), due_at = iif({OPEN}, 0, due_at)"
            " WHERE id = ? AND json_valid(state)",
            new,
            number,
        )
        # A tournament that can be read lists its duels, which spares reading all of the server's matches.
        among = "id IN (SELECT value FROM json_tree(?3) WHERE key = 'match')" if old else "guild = ?3"
        await tx.run(
            "UPDATE matches SET state = iif(json_valid(state),"
            " json_set(state, '$.tournament.name', ?1), replace(state, json_quote(?2), json_quote(?1)))"
            f" WHERE {among}"
            " AND iif(json_valid(state), json_extract(state, '$.tournament.id') = ?4, ?2 != '')",
            new,
            old,
            state if old else guild,
            number,
        )
