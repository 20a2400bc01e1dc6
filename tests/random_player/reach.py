"""Names the states that a step has brought about, so that a run can show how deep it got."""


def reached(outcome):
    """The names of what is so after the step and was not before."""
    if outcome.restored:
        return ["restored in play"] if outcome.after.having("running", "paused") else []
    public = [x for x in outcome.written if x.first and x.mark and x.having("daily")]
    posted = ["daily post" if x.having("daily_tables") else "daily score shared" for x in public]
    return posted + [name for _, name in _facts(outcome.after) - _facts(outcome.before)]


def _facts(snapshot):
    facts = {((row["guild"], row["season"]), "season closed") for row in snapshot.seasons}
    facts |= {(row["match"], "match rated") for row in snapshot.results if row["change"] is not None}
    for number in snapshot.reviewed:
        match = snapshot.matches[number]
        kind = match.solo.kind if match.solo else "duel" if len(match.seats) == 2 else "larger battle"
        facts.add((number, f"{kind} reviewed"))
    for match in snapshot.matches.values():
        facts |= {(match.id, name) for name, holds in _about_match(match).items() if holds}
        facts |= {((match.id, round), "round played") for round in range(1, match.round)}
    for cup in snapshot.tournaments.values():
        facts.add((cup.id, f"{cup.format} {cup.status}"))
        facts |= {((cup.id, x.seeds), f"pairing settled by {x.result.how}") for x in cup.pairings if x.result}
    for user, person in snapshot.people.items():
        facts |= {((user, lesson), "lesson passed") for lesson in person.lessons_passed}
        facts |= {((user, key), "stars won") for key in person.stars}
    facts |= {(key, "team note") for key, draft in snapshot.drafts.items() if draft.note}
    facts |= {
        (key, f"daily streak of {row['streak']}")
        for key, row in snapshot.daily_tries.items()
        if row["streak"]
    }
    return facts


def _about_match(match):
    kind = "duel of a tournament" if match.tournament else f"match by {match.lobby.origin}"
    kind = match.solo.kind if match.solo else kind
    ships = match.battle.start.ships if match.battle else ()
    own_rules = match.options.rules != match.options.scenario.rules
    return {
        f"{kind} under way": match.battle,
        f"match {match.status}": match.over and match.battle,
        f"lobby closed: {match.lobby.closure}": match.lobby.closure,
        f"pause: {match.pause}": match.pause,
        f"offer: {match.offer and match.offer.kind}": match.offer,
        f"lesson {match.solo and match.solo.number}": kind == "lesson",
        "house rules of a member": match.lobby.origin != "moderator" and not match.solo and own_rules,
        "in a thread": match.venue.home and not match.venue.awaits_thread,
        "teams": len({ship.team for ship in ships}) < len(ships),
        f"{match.options.scenario.goal.key} {match.status}": match.battle,
        "scenario from a shelf": match.battle and match.options.from_shelf,
        "round 8": match.round >= 8,
        "ship changed hands": any(not entrant.starter for entrant in match.scoring.entrants),
        "captain on leave": any(seat.absence.until for seat in match.seats),
        "captain absent": any(seat.absence.away and not seat.absence.until for seat in match.seats),
        "captain forgotten": any(entrant.user is None for entrant in match.scoring.entrants),
    }
