"""The short guide to the rules, by topic, with the numbers of the match that it is asked about."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from bot.engine.gunnery import D20, harm, hit_chance
from bot.engine.parts import PARTS
from bot.engine.position import HouseRules, Sky
from bot.engine.ruleset import CLASSIC, Conditions, Ruleset, ShipNumbers, WeatherCard
from bot.text.catalogue import Words
from bot.text.goals import goal_wording
from bot.text.names import Names
from bot.text.terms import capital, weather_name

Topic = Literal["basics", "crew", "sailing", "guns", "damage", "weather"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

_SAMPLE_DISTANCES = (5, 10, 15)
_ANY_CLASSIC = Sky(ships=())


def topic_title(t: Words, topic: Topic) -> str:
    return {
        "basics": t.within("guide", "How to play"),
        "crew": t.within("guide", "Crew"),
        "sailing": t.within("guide", "Sailing"),
        "guns": t.within("guide", "Guns"),
        "damage": t.within("guide", "Damage and fire"),
        "weather": t.within("guide", "Weather"),
    }[topic]


@dataclass(frozen=True)
class Game:
    """The game that the guide explains, to the captain of a ship of this class."""

    rules: HouseRules
    ruleset: Ruleset = CLASSIC
    ship_class: str | None = None

    @property
    def ship(self) -> ShipNumbers:
        return self.ruleset.numbers(self.ship_class)

    @property
    def weather(self) -> dict[WeatherCard, Conditions]:
        """The kinds of weather card that the deck holds."""
        return {card: conditions for card, conditions in self.ruleset.weather.items() if conditions.copies}

    @property
    def usual_wind(self) -> int:
        """The strength of wind that the deck holds most cards of. It is 0 only if all of them are calm."""
        winds = Counter(self.ruleset.weather[card].wind_strength for card in self.ruleset.deck)
        return max(winds, key=lambda strength: (strength > 0, winds[strength]))


def topic_text(
    t: Words,
    topic: Topic,
    rules: HouseRules,
    sky: Sky | None = None,
    ship_class: str | None = None,
    names: Names | None = None,
) -> str:
    """Write one topic as an opening line and a list. Without a `sky`, it is about the classic game."""
    game = Game(rules, sky.ruleset, ship_class) if sky else Game(rules)
    lines = list(_WRITERS[topic](t, game))
    if topic == "basics":
        goal = goal_wording(t, replace(sky or _ANY_CLASSIC, rules=rules), names or {})
        lines = [goal.guide_lead(game.ship.durability), *lines, *goal.guide_lines(game.ship.durability)]
    return "\n- ".join(lines)


def _basics(t: Words, game: Game) -> Iterator[str]:
    yield t("Each round, all captains give **secret orders**. Then all ships move at once, and guns fire.")
    yield t("The **furnace** and **sails** give speed, and the **helm** turns. Settings stay until changed.")
    yield t("Guns fire by themselves, but only **sideways**. Turn your side to the enemy; closer hits more.")
    yield t(
        "Each of your {crew} crew does one job a round, where they stand. Loading is a job.",
        crew=game.ship.crew,
    )
    yield t("Keep clear of rocks and other ships, and douse fires early.")


def _crew(t: Words, game: Game) -> Iterator[str]:
    yield t(
        "Your {crew} crew stand in the ship's {parts} parts. Each does one job a round, where they stand.",
        crew=game.ship.crew,
        parts=len(PARTS),
    )
    yield t(
        "**Set a card** (helm, furnace, anchor) or **load a gun**: {one} crew. **Set the sails**: {sails}.",
        one=game.ship.crew_to_turn("helm"),
        sails=game.ship.crew_to_set_sails,
    )
    yield t(
        "**Douse** one fire marker: {douse} crew. **Repair** one damage: {repair}.",
        douse=game.ship.crew_to_douse,
        repair=game.ship.crew_to_repair,
    )
    yield t("A card stays as set, even with nobody there. A helm left over keeps turning the ship.")
    yield t.plural(
        "After the work, {n} hand may **move** to a neighbouring part, to work there next round.",
        "After the work, up to {n} crew **move** to a neighbouring part. They can work there next round.",
        game.ship.crew_moves,
    )
    yield t("Crew who did no job are **ready**, even if they moved. A gun needs a ready hand to fire.")
    yield t("So one hand at a gun loads and fires in alternate rounds. Two fire it every round.")


def _sailing(t: Words, game: Game) -> Iterator[str]:
    strength = game.usual_wind
    running, _, abeam, _, against = game.ship.full_sails(strength)
    yield t(
        "All ships move at once. The helm turns yours by up to {degrees}°, then it flies straight ahead.",
        degrees=45 * game.ship.top_helm,
    )
    yield t("**Speed** is the furnace (0 to {most}) plus what the sails give.", most=game.ship.top_furnace)
    yield t(
        "In wind of strength {strength}, full **sails** give {running} with the wind, {abeam} across it and "
        "{against} against it. Half sails give half, rounded up.",
        strength=strength,
        running=running,
        abeam=abeam,
        against=against,
    )
    yield t("At speed 0 a ship cannot turn. With the **anchor** dropped it stays put, but can turn.")
    yield t("Hit a **rock**, and your bow takes damage equal to your speed.")
    yield t("When **ships collide**, both take the sum of their speeds. Team-mates too.")
    yield t("The edge of the board stops a ship, unharmed.")


def _guns(t: Words, game: Game) -> Iterator[str]:
    reach = max(card.gun_range for card in game.weather.values())
    distances = sorted({min(n, max(reach, 1)) for n in _SAMPLE_DISTANCES})
    chances = ", ".join(f"{n} → {hit_chance(n, game.rules):.0%}" for n in distances)
    yield t("Guns fire after movement, ship by ship in initiative order. A hit counts at once.")
    yield t("A gun must be **loaded**, not disabled, and have a **ready** hand. Firing empties it.")
    yield t(
        "The target must be on that gun's **side**, at least 45° off bow and stern, with no rock between."
    )
    yield t("A **d20 above the distance** hits. Chances by distance: {chances}.", chances=chances)
    if reach >= D20 and game.rules.long_shot:
        yield t(
            "From {far} squares or more, a {far} on the d20 adds a d6, so a hit is just possible.", far=D20
        )
    elif reach >= D20:
        yield t("From {far} squares or more a shot cannot hit, and only empties the gun.", far=D20)
    yield t("Range is {range} squares at best, and less in bad weather.", range=reach)
    yield t("On a hit, a **d8** picks the part and a **d6** the harm.")
    yield t(
        "**Gun orders** set the farthest distance to fire at, and may name a target. "
        "Otherwise guns take the nearest enemy that they can."
    )


def _damage(t: Words, game: Game) -> Iterator[str]:
    harms = {d6: harm(d6, game.rules, game.ship) for d6 in range(1, 7)}
    yield t(
        "At {disabled} damage a part is **disabled**: its card counts as 0 until repaired. "
        "At {durability}, the ship **falls**.",
        disabled=game.ship.disabled_at,
        durability=game.ship.durability,
    )
    table = ", ".join(f"{d6} → {damage}" for d6, (damage, _) in harms.items())
    dealt = t("The d6 of your hit gives its damage: {table}.", table=table)
    fires = "/".join(str(d6) for d6, (_, fire) in harms.items() if fire)
    yield f"{dealt} {t('A roll of {fires} also adds a fire marker.', fires=fires)}" if fires else dealt
    if game.rules.clock == "turn":
        yield t(
            "A **fire** grows after every turn, three times a round, up to {most} markers. "
            "Then it does 1 damage a turn.",
            most=game.ship.max_fire,
        )
    else:
        yield t(
            "A **fire** grows at the end of every round, up to {most} markers. "
            "Then it does 1 damage a round.",
            most=game.ship.max_fire,
        )
    yield t("A new fire waits until the next round. Fire never spreads or harms crew.")
    if game.rules.doused_fire == "holds":
        yield t(
            "It takes {crew} crew to **douse** one marker, and that fire does nothing more that round.",
            crew=game.ship.crew_to_douse,
        )
    else:
        yield t(
            "It takes {crew} crew to **douse** one marker. The rest grows again, so act early or send more.",
            crew=game.ship.crew_to_douse,
        )
    yield t("It takes {crew} crew to **repair** one damage.", crew=game.ship.crew_to_repair)


def _weather(t: Words, game: Game) -> Iterator[str]:
    if game.rules.clock == "turn":
        counts = t("The die on the active card drops by one every turn, three times a round.")
    else:
        counts = t("The die on the active card drops by one every round.")
    yield f"{counts} {t('At zero the **forecast** takes over, so old sea dogs plan ahead.')}"
    for card, conditions in game.weather.items():
        effects = [t("Fires do not grow or burn.")] if conditions.wet else []
        if conditions.shifts_wind:
            effects.append(t("The wind shifts as it arrives."))
        line = t(
            "**{card}**: gun range {range}, wind {strength}",
            card=capital(weather_name(t, card)),
            range=conditions.gun_range,
            strength=conditions.wind_strength,
        )
        yield " ".join([f"{line}.", *effects])
    yield t("The wind is always named by where it blows **toward**.")


_WRITERS: dict[Topic, Callable[[Words, Game], Iterator[str]]] = {
    "basics": _basics,
    "crew": _crew,
    "sailing": _sailing,
    "guns": _guns,
    "damage": _damage,
    "weather": _weather,
}
