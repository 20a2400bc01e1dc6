"""Plays a captain's draft out in the engine, against every course of each enemy and over later rounds."""

import random
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from bot.engine.choices import legal_repairs, set_if_legal
from bot.engine.compass import distance
from bot.engine.crew import ready_crew, work
from bot.engine.events import Collided, Shot
from bot.engine.goals import GOAL_KEYS
from bot.engine.gunnery import broadside, hit_chance, in_cover, why_unready
from bot.engine.movement import sail_alone
from bot.engine.outlook import after_crew_turns
from bot.engine.parts import DRIVE, GUNS, NEIGHBOURS, per_part
from bot.engine.round import resolve
from bot.engine.sheet import Sheet, find_fault, job_fault
from bot.matches.play.draft_changes import OrderCrew, changed_draft
from bot.store.drafts import fresh_draft


class Misses(random.Random):
    """Dice with which every shot misses, so that each gun that can fire does."""

    def roll(self, sides):
        return 1 if sides == 20 else self.randint(1, sides)


@dataclass
class Round:
    after: object
    events: list

    def of(self, kind, **fields):
        return [
            e
            for e in self.events
            if isinstance(e, kind) and all(getattr(e, name) == value for name, value in fields.items())
        ]

    def chances(self, ship, target):
        """The chance of each shot from one ship at another that could have hit."""
        chances = [hit_chance(e.distance, self.after.rules) for e in self.of(Shot, ship=ship, target=target)]
        return [chance for chance in chances if chance]

    def collisions(self, ship):
        return [e for e in self.of(Collided) if ship in (e.ship, e.other)]


def holding(ship):
    return set_if_legal(ship, Sheet(), "helm", 0)


def every_course(position, ship):
    """Yield, for each heading and speed that the ship can have, all the sheets that give it."""

    early = position.rules.clock == "turn"  # Fires burn before the ships move.

    def jobs(part):
        for repairs in reversed(legal_repairs(ship, Sheet(), part)):
            for douses, setting in product(range(ship.fire[part] * early + 1), ship.numbers.settings(part)):
                job = Sheet(douse=(part,) * douses, repair=(part,) * repairs).with_setting(
                    ship, part, setting
                )
                if not job_fault(ship, job):
                    yield job

    found = {}
    for parts in product(*map(list, map(jobs, DRIVE))):
        cards = {card: setting for job in parts for card, setting in job.set.items()}
        sheet = Sheet(
            set=cards, douse=sum((x.douse for x in parts), ()), repair=sum((x.repair for x in parts), ())
        )
        if early:
            before = after_crew_turns(position, ship.id, sheet)
            course = sail_alone(before, before.ship(ship.id))
        else:
            course = sail_alone(position, work(ship, sheet, []))
        found.setdefault(course, []).append(sheet)
    return list(found.values())


def armed(position, ship, sheet, side):
    """Yield the sheet with each set of jobs and a move that lets a gun on this side fire."""
    for gun in [gun for gun in GUNS if GUNS[gun] == side]:
        loaded = sheet.with_repairs(gun, ship.repairs_needed(gun)).with_setting(ship, gun, 1)
        for moves in [(), *(((part, gun),) for part in NEIGHBOURS[gun] if ship.crew[part])]:
            tried = replace(loaded, moves=moves)
            if not find_fault(position, ship.id, tried) and not why_unready(
                work(ship, tried, []), gun, ready_crew(ship, tried)
            ):
                yield tried


class Playouts:
    def __init__(self, state):
        self.state, self.position, self.draft = state, state.match.sky, state.draft
        self.ship, self.sheet = self.position.ship(state.seat.ship), state.draft.sheet
        self._against = {}

    def play(self, **sheets):
        """Play the round. Team-mates keep to their plans, and the others hold course."""
        orders = {ship.id: holding(ship) for ship in self.position.aloft()} | self.state.mate_sheets
        return Round(*resolve(self.position, orders | {self.ship.id: self.sheet} | sheets, Misses(0)))

    @cached_property
    def held(self):
        return self.play()

    def against(self, enemy_id):
        """The round as it goes for each course of one enemy, who does all that it can to hit the captain."""
        if enemy_id not in self._against:
            enemy = self.position.ship(enemy_id)
            rounds = [self._hardest(enemy, sheets) for sheets in every_course(self.position, enemy)]
            self._against[enemy_id] = rounds
        return self._against[enemy_id]

    def _hardest(self, enemy, sheets):
        def play(sheet):
            mine = replace(self.sheet, target=enemy.id)
            return self.play(**{self.ship.id: mine, enemy.id: replace(sheet, target=self.ship.id)})

        played = play(sheets[0])
        foe, own = played.after.ship(enemy.id), played.after.ship(self.ship.id)
        side = broadside(foe.at, foe.heading, own.at)
        squares = distance(foe.at, own.at)
        clear = hit_chance(squares, self.position.rules) and not in_cover(self.position.board, foe.at, own.at)
        if side and clear and squares <= self.gun_range and not played.chances(foe.id, own.id):
            tries = (play(tried) for sheet in sheets for tried in armed(self.position, enemy, sheet, side))
            return next((tried for tried in tries if tried.chances(foe.id, own.id)), played)
        return played

    @cached_property
    def gun_range(self):
        return after_crew_turns(self.position, self.ship.id, self.sheet).conditions.gun_range

    @cached_property
    def enemies(self):
        return [enemy.id for enemy in self.position.enemies(self.ship)]

    @cached_property
    def every_round(self):
        return [self.held, *(played for enemy in self.enemies for played in self.against(enemy))]

    def later(self, order=None, rounds=1):
        """Yield the ship and the round's events while its captain only taps Ready, far from any harm."""
        position, draft, own = self.position, self.draft, self.ship.id
        if order:
            draft = changed_draft(position, self.ship, draft, OrderCrew(order))
        bystander = position.enemies(self.ship)[0].changed(at=(-99, -99), cards=per_part(), fire=per_part())
        position = replace(
            position,
            ships=(self.ship, bystander),
            initiative=(own, bystander.id),
            board=replace(position.board, rocks=frozenset()),
            rules=replace(position.rules, round_limit=200),
            **dict.fromkeys(GOAL_KEYS),
        )
        for _ in range(rounds):
            before = position.ship(own)
            position, _ = resolve(position, {own: replace(draft.sheet, target=None)}, Misses(0))
            yield before, draft.sheet, position.ship(own)
            if position.outcome:
                return
            draft = fresh_draft(position, own, draft)
