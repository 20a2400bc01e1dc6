"""Hard cases for the review's pictures. A duel's numbers are made up, so that it can have any length."""

import random
from dataclasses import replace
from functools import cache

from bot.ai.review import review
from bot.engine.record import Record, play_round
from bot.engine.sheet import Sheet
from bot.model.review import Mistake, ReviewedRound, Swing
from bot.text.review import Difference
from tests.render.scenes import LOADED, battle, hard_cases, position, ship, skirmish


def mistake(played, better, round=5):
    return Mistake(
        round=round, cost=0.12, played=played, better=better, differences=[Difference("hit", 10, 60)]
    )


def duel(rounds, first=1, costly=(), **ending):
    """A review and its record. `ending` is a concession or an agreed draw in the round after the last."""
    sky, rng = replace(skirmish("fair"), round=first + rounds), random.Random(rounds)
    last = replace(play_round(sky, bytes(32), orders={}), round=first + rounds - 1)
    after = [play_round(sky, bytes(32), **ending)] if ending else []
    record = Record(seed="", commitment="", setup=sky, rounds=(last, *after))
    found, chance, reviewed = review(replace(record, rounds=())), 0.5, []
    for number in range(first, first + rounds):
        own, enemy = (0.12 if number in costly else rng.random() / 40), rng.random() / 40
        guess, dice = rng.uniform(-0.05, 0.05), rng.uniform(-0.1, 0.1) + (0.5 - chance) / 4
        swing = {
            "A": Swing(own_orders=-own, enemy_orders=enemy, guess=guess, dice=dice),
            "B": Swing(own_orders=-enemy, enemy_orders=own, guess=-guess, dice=-dice),
        }
        reviewed.append(ReviewedRound(round=number, chance={"A": chance, "B": 1 - chance}, swing=swing))
        chance += enemy - own + guess + dice
    found.rounds, found.last_chance = reviewed, {"A": chance, "B": 1 - chance} if rounds else None
    found.captains["A"].mistakes = [mistake(Sheet(), Sheet(), number) for number in costly]
    return found, record


def melee(ships, seed, start=0, conceded=()):
    """A review and its record from round `start` on. The `conceded` ships give up after six more rounds."""
    record = battle(ships, seed)
    rounds = record.rounds[start:]
    if conceded:
        rounds = (*rounds[:7], play_round(rounds[6].position, bytes(32), conceded=conceded, orders={}))
    record = replace(record, rounds=rounds)
    return review(record), record


@cache
def charts():
    found, record = duel(15, costly=(1, 2, 3))
    return {
        "no round": duel(0, conceded=["A"]),
        "one round": duel(1, costly=(1,)),
        "mid-fight": duel(4, first=9, costly=(10,)),
        "cancelled": (found, replace(record, cancelled=True)),
        "conceded": duel(30, costly=(14, 15, 16), conceded=["A"]),
        "200 rounds": duel(200, costly=(198, 199, 200), agreed_draw=True),
        "six ships": melee(6, 1),
        "one of three concedes": melee(3, 2, start=3, conceded=["B"]),
        "a team concedes": melee(4, 2, conceded=["C", "D"]),
    }


@cache
def mistakes():
    """Positions, each with a mistake of ship A."""
    near, turn = skirmish("fair"), Sheet(set={"helm": -1, "furnace": 3})
    crew = {"helm": 1, "furnace": 4, "port_aft": 2}
    hurt = position(
        ship("A", (12, 9), "E", damage={"port_aft": 2}, fire={"furnace": 1}, crew=crew, furnace=2, **LOADED),
        ship("B", (15, 13), "W", furnace=2, **LOADED),
    )
    walk = Sheet(moves=(("furnace", "sails"),) * 2)
    return {
        "course": (near, mistake(Sheet(), turn)),
        "crew": (hurt, mistake(walk, Sheet(douse=("furnace",), repair=("port_aft",)))),
        "guns": (near, mistake(Sheet(within=0), Sheet())),
        "far": (hard_cases()["far-duel"].sky, mistake(Sheet(within=12), turn)),
        "tiny board": (hard_cases()["tiny-board"].sky, mistake(turn, Sheet())),
    }
