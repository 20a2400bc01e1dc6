"""Rewrites stored documents from database format 2 to 3. The migration's SQL calls these functions.

They work on plain JSON and use none of today's models, which will change. A document that cannot be read
is left as it is, so that nothing is lost and it harms only its own match.
"""

import json
import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any

from bot.store.migrations.scenario_text import scenario_from_text

Json = dict[str, Any]

# Each old kind of item or notice has its new kind, then the fields that it keeps. `new=old` renames a field.
_ITEMS = {
    "post": "Post round",
    "refresh": "Refresh round",
    "ending": "LastPost",
    "panel": "Panel round",
    "redraw": "Redraw round",
    "reminder": "Reminder round",
    "followed": "Followed round",
    "thread": "MakeThread",
    "roll_call": "RollCall",
    "answered": "RemoveButtons",
    "podium": "Podium guild season language",
}
_OFFER = "ship offer length=amount"
_NOTICES = {
    "paused": "Paused why=pause until",
    "resumed": "Resumed deadline",
    "goes_on": "GoesOn deadline",
    "moved": "Moved deadline",
    "extended": "Extended deadline amount ship",
    "forced": "RoundForced",
    "time_given_back": "DowntimeCredited deadline amount",
    "time_reset": "ClockSetBack deadline",
    "restored": "Restored round commitment",
    "lobby_expired": "LobbyClosed why=closure",
    "lobby_cancelled": "LobbyClosed why=closure",
    "lobby_lost": "LobbyClosed why=closure",
    "lobby_yours": "LobbyYours",
    "invited": "Invited user",
    "declined": "InvitationDeclined",
    "removed": "RemovedFromLobby",
    "no_thread": "NoThread paused",
    "conceded": "Conceded ship",
    "you_fell": "YouFell ship round=queued_in",
    "result": "MatchResult ship",
    "away": "StoodIn ship",
    "going_away": "GoingAway ship until",
    "back": "CaptainBack ship",
    "left_server": "LeftServer ship",
    "forgotten": "CaptainForgotten ship",
    "last_warning": "LastWarning deadline",
    "forfeited": "Forfeited ship why=forfeit",
    "replaced": "Replaced deadline ship",
    "handed_over": "HandedOver deadline ship",
    "ship_given": "ShipGiven deadline ship",
    "ship_taken": "ShipTaken ship",
    "ship_offered": "ShipOffered ship number",
    "ship_for_you": "ShipForYou ship number",
    "ship_declined": "ShipDeclined ship",
    "ship_kept": "ShipKept ship",
    "offered": f"Offered {_OFFER} number waiting=ships",
    "offer_agreed": f"OfferAgreed {_OFFER} number waiting=ships",
    "offer_declined": f"OfferDeclined {_OFFER}",
    "offer_withdrawn": f"OfferWithdrawn {_OFFER}",
    "called_off": "CalledOff",
}
_TOURNAMENT_NOTICES = {
    "post": "TournamentPost tournament",
    "started": "TournamentStarted tournament",
    "bye": "Bye tournament",
    "paired": "Paired tournament seeds",
    "decided": "Decided tournament seeds result",
    "ruled": "Ruled tournament seeds result",
    "withdrew": "Withdrew tournament seed",
    "left": "Withdrew tournament seed left_server",
    "stuck": "DuelStuck tournament seeds",
    "restored": "TournamentRestored tournament",
    "ended": "TournamentEnded tournament duel",
    "cancelled": "TournamentClosed tournament why=what",
    "expired": "TournamentClosed tournament why=what",
    "lost_place": "TournamentClosed tournament why=what",
}
_CLOSURES = {"lobby_expired": "idle", "lobby_cancelled": "called_off", "lobby_lost": "lost"}

_scenario = cache(scenario_from_text)


def register(connection: sqlite3.Connection) -> None:
    """Offer the rewrites to SQL. Each takes a document's bytes, and gives NULL if it cannot read them."""
    for rewrite in (match_in_format_3, options_in_format_3, item_in_format_3):
        connection.create_function(rewrite.__name__, -1, _for_sql(rewrite))


def _for_sql(rewrite: Callable[..., Any]) -> Callable[..., str | None]:
    def call(document: bytes | None, *columns: Any) -> str | None:
        try:
            return _dump(rewrite(json.loads(document or "{}"), *columns))
        except Exception:
            return None

    return call


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def options_in_format_3(owner: Json) -> Json:
    """Store the scenario of a match, a tournament or a server as data, in place of its file's text."""
    if source := owner.get("options", {}).pop("scenario_source", ""):
        owner["options"]["other_scenario"] = _scenario(source)
    return owner


def match_in_format_3(match: Json, status: str, round: int, solo: str | None, set_up: bytes | None) -> Json:
    """Group a match's fields, and give entrants to one that is still under way from format 1."""
    battle = _take(match, "commitment start conceded had_ai")
    scoring = _take(match, "entrants unrated=ruled_unrated")
    if battle.get("start") and not scoring.get("entrants"):
        if battle.get("had_ai"):
            scoring["unrated"] = "ai"
        if status in ("running", "paused"):
            humans = [seat for seat in match["seats"] if seat.get("user")]
            scoring["entrants"] = [_entrant(seat, battle, round, set_up) for seat in humans]
    if solo:
        scoring["unrated"] = "practice"
    settled = _take(match, "forfeits ruling")
    if match.get("tournament"):
        match["tournament"] |= settled
    for seat in match["seats"]:
        _regroup_seat(seat)
    match["lobby"] = _take(match, "origin closure")
    match["timing"] = _take(match, "opened_at deadline forced silent_rounds paused_at paused_until")
    return options_in_format_3(match) | {
        "battle": battle if battle.get("start") else None,
        "scoring": scoring,
    }


def _regroup_seat(seat: Json) -> None:
    _take(seat, "rounds rounds_taken_part")
    seat |= _take(seat, "handover=invitation")
    seat["picks"] = _take(seat, "team ship_class")
    seat["absence"] = _take(seat, "missed away until=back_at")
    if not seat["absence"].get("away"):
        seat["absence"].pop("until", None)
    seat["this_round"] = _take(seat, "took_part gave_orders ready remind_at reminded requests changed_hands")


def _entrant(seat: Json, battle: Json, round: int, set_up: bytes | None) -> Json:
    """Take over a seat's counts from format 1, in which placing the crew counted as a round."""
    rounds, played = seat.get("rounds", 0), seat.get("rounds_taken_part", 0)
    ship = next(ship for ship in battle["start"]["ships"] if ship["id"] == seat["ship"])
    fallen = not ship.get("aloft", True) or ship["id"] in battle.get("conceded", ())
    entrant = {"user": seat["user"], "captain": seat["captain"], "first_ship": seat["ship"]}
    entrant["starter"] = not round or rounds > 0 or fallen
    if set_up:
        absences = json.loads(set_up)
        placed = seat["ship"] not in absences["late"]
        rounds = max(0, rounds - (placed or not absences["forced"]))
        played = min(rounds, max(0, played - placed))
    return entrant | {"rounds": rounds, "rounds_played": played, "rounds_taken_part": played}


def item_in_format_3(notice: Json, kind: str, round: int, reader: int | None) -> list[str]:
    """Return the new kind and content of an item of the outbox."""
    what = notice.get("what", "")
    if kind == "tournament":
        shape = _TOURNAMENT_NOTICES[what]
        notice |= {"seed": next(iter(notice["seeds"]), None), "left_server": True}
    elif kind in ("notice", "personal"):
        shape = _NOTICES[what]
        notice |= {"user": reader, "queued_in": round, "closure": _CLOSURES.get(what)}
        notice["paused"] = bool(notice.get("pause"))
    else:
        shape, notice["round"] = _ITEMS[kind], round
    new_kind, _, fields = shape.partition(" ")
    return [new_kind, _dump(_take(notice, fields))]


def _take(document: Json, fields: str) -> Json:
    """Remove these fields from a document, and return those that it had under their new names."""
    names = [(field.split("=")[0], field.split("=")[-1]) for field in fields.split()]
    return {new: document.pop(old) for new, old in names if old in document}
