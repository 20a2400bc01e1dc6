"""The bracket, worked out from the seeds and the results so far."""

from bot.model.tournament import Bracket, Pairing, SeedPair, Slot, Tie, Tournament, seeds_of


def bracket(tournament: Tournament) -> Bracket:
    """Return the ties of each stage, from the first stage to the final."""
    captains = len(tournament.contestants)
    places: list[Slot] = [seed if seed <= captains else "nobody" for seed in _seed_order(captains)]
    made, stages = {pairing.seeds: pairing for pairing in tournament.pairings}, []
    while len(places) > 1:
        sides = zip(places[::2], places[1::2], strict=True)
        stages.append([_tie(made, upper, lower) for upper, lower in sides])
        places = [tie.goes_on for tie in stages[-1]]
    return stages


def next_pairings(tournament: Tournament) -> list[SeedPair]:
    """Return the pairings not yet made whose captains are both known."""
    unmade = [tie.seeds for stage in bracket(tournament) for tie in stage if tie.pairing is None]
    return [seeds_of(*seeds) for seeds in unmade if len(seeds) == 2]


def winner(tournament: Tournament) -> int | None:
    last = bracket(tournament)[-1][0].goes_on
    return last if isinstance(last, int) else None


def places_in_stage(tournament: Tournament, seeds: SeedPair) -> int:
    """Return the size of the stage in which these two meet: 2 for the final, 4 for a semi-final."""
    return next(2 * len(stage) for stage in bracket(tournament) for tie in stage if {*tie.seeds} == {*seeds})


def still_in(tournament: Tournament, seed: int) -> bool:
    results = [x.result for x in tournament.pairings if seed in x.seeds and x.result]
    return all(result.winner == seed for result in results)


def _seed_order(captains: int) -> list[int]:
    """Return the seeds from the top of the bracket down, such that the best meet as late as can be."""
    order = [1]
    while len(order) < captains:
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    return order


def _tie(made: dict[SeedPair, Pairing], upper: Slot, lower: Slot) -> Tie:
    if "nobody" in (upper, lower):
        return Tie((upper, lower), None, lower if upper == "nobody" else upper)
    pairing = made.get(seeds_of(upper, lower)) if isinstance(upper, int) and isinstance(lower, int) else None
    if pairing is None or pairing.result is None:
        return Tie((upper, lower), pairing, "unknown")
    return Tie((upper, lower), pairing, pairing.result.winner or "nobody")
