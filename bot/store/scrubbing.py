"""Takes one person out of a stored document that cannot be validated, and leaves the rest as it is."""

import json
import re
from typing import Any

_TEXT = r'"(?:[^"\\]|\\.)*(?:"|\\?$)'  # a JSON string, which a cut-off document may leave open
_TYPED_BY_CAPTAIN = ("captain", "ship_name")


def without_person(document: str, user: int, stand_in: str) -> tuple[str, list[str]]:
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
        if value.get("user") == user and "first_ship" in value:  # an entrant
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
