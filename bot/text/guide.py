"""The short guide to the rules, by topic. Its numbers are the engine's."""

from collections.abc import Callable, Iterator
from typing import Literal, get_args

from bot.engine.gunnery import D20, harm, hit_chance
from bot.engine.movement import FULL_SAILS
from bot.engine.parts import (
    CREW,
    CREW_TO_DOUSE,
    CREW_TO_REPAIR,
    CREW_TO_TURN,
    DISABLED_AT,
    DURABILITY,
    MAX_FIRE,
    MAX_MOVES,
    PARTS,
    SETTINGS,
)
from bot.engine.position import MAX_RANGE, HouseRules
from bot.engine.weather import WEATHER
from bot.text.catalogue import Words
from bot.text.terms import capital, listed, weather_name

Topic = Literal["basics", "crew", "sailing", "guns", "damage", "weather"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

_SAMPLE_DISTANCES = (5, 10, 15)


def topic_title(t: Words, topic: Topic) -> str:
    return {
        "basics": t.within("guide", "How to play"),
        "crew": t.within("guide", "Crew"),
        "sailing": t.within("guide", "Sailing"),
        "guns": t.within("guide", "Guns"),
        "damage": t.within("guide", "Damage and fire"),
        "weather": t.within("guide", "Weather"),
    }[topic]


def topic_text(t: Words, topic: Topic, rules: HouseRules) -> str:
    """An opening line, then a list."""
    return "\n- ".join(_WRITERS[topic](t, rules))


def _basics(t: Words, rules: HouseRules) -> Iterator[str]:
    yield t(
        "Bring the enemy down: a ship falls when any one part has {durability} damage.", durability=DURABILITY
    )
    yield t("Each round, all captains give **secret orders**. Then all ships move at once, and guns fire.")
    yield t("The **furnace** and **sails** give speed, and the **helm** turns. Settings stay until changed.")
    yield t("Guns fire by themselves, but only **sideways**. Turn your side to the enemy; closer hits more.")
    yield t("Each of your {crew} crew does one job a round, where they stand. Loading is a job.", crew=CREW)
    yield t("Keep clear of rocks and other ships, and douse fires early.")
    yield t(
        "**Your first round:** the panel already lights the furnace and loads the crewed guns. "
        "Check the picture for rocks, steer a little to one side of the enemy, and press **Ready**."
    )
    yield t(
        "The last side aloft wins. After round {limit}, most ships aloft wins, then least damage.",
        limit=rules.round_limit,
    )


def _crew(t: Words, rules: HouseRules) -> Iterator[str]:
    yield t(
        "Your {crew} crew stand in the ship's {parts} parts. Each does one job a round, where they stand.",
        crew=CREW,
        parts=len(PARTS),
    )
    yield t(
        "**Set a card** (helm, furnace, anchor) or **load a gun**: {one} crew. **Set the sails**: {sails}.",
        one=CREW_TO_TURN["helm"],
        sails=CREW_TO_TURN["sails"],
    )
    yield t(
        "**Douse** one fire marker: {douse} crew. **Repair** one damage: {repair}.",
        douse=CREW_TO_DOUSE,
        repair=CREW_TO_REPAIR,
    )
    yield t("A card stays as set, even with nobody there. A helm left over keeps turning the ship.")
    yield t(
        "After the work, up to {moves} crew **move** to a neighbouring part. They can work there next round.",
        moves=MAX_MOVES,
    )
    yield t("Crew who did no job are **ready**, even if they moved. A gun needs a ready hand to fire.")
    yield t("So one hand at a gun loads and fires in alternate rounds. Two fire it every round.")


def _sailing(t: Words, rules: HouseRules) -> Iterator[str]:
    strength = WEATHER["fair"].wind_strength
    running, _, abeam, _, against = FULL_SAILS[strength]
    yield t("All ships move at once. The helm turns yours by 45° or 90°, then it flies straight ahead.")
    yield t("**Speed** is the furnace (0 to {most}) plus what the sails give.", most=SETTINGS["furnace"][-1])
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


def _guns(t: Words, rules: HouseRules) -> Iterator[str]:
    chances = ", ".join(f"{n} → {hit_chance(n, rules):.0%}" for n in _SAMPLE_DISTANCES)
    yield t("Guns fire after movement, ship by ship in initiative order. A hit counts at once.")
    yield t("A gun must be **loaded**, not disabled, and have a **ready** hand. Firing empties it.")
    yield t(
        "The target must be on that gun's **side**, at least 45° off bow and stern, with no rock between."
    )
    yield t("A **d20 above the distance** hits. Chances by distance: {chances}.", chances=chances)
    if rules.long_shot:
        yield t(
            "From {far} squares or more, a {far} on the d20 adds a d6, so a hit is just possible.", far=D20
        )
    else:
        yield t("From {far} squares or more a shot cannot hit, and only empties the gun.", far=D20)
    yield t("Range is {range} squares at best, and less in bad weather.", range=MAX_RANGE)
    yield t("On a hit, a **d8** picks the part and a **d6** the harm.")
    yield t(
        "**Gun orders** set the farthest distance to fire at, and may name a target. "
        "Otherwise guns take the nearest enemy that they can."
    )


def _damage(t: Words, rules: HouseRules) -> Iterator[str]:
    harms = {d6: harm(d6, rules) for d6 in range(1, 7)}
    yield t(
        "At {disabled} damage a part is **disabled**: its card counts as 0 until repaired. "
        "At {durability}, the ship **falls**.",
        disabled=DISABLED_AT,
        durability=DURABILITY,
    )
    yield t(
        "A hit's d6 gives the damage: {table}. A roll of {fires} also adds a fire marker.",
        table=", ".join(f"{d6} → {damage}" for d6, (damage, _) in harms.items()),
        fires="/".join(str(d6) for d6, (_, fire) in harms.items() if fire),
    )
    if rules.clock == "turn":
        yield t(
            "A **fire** grows after every turn, three times a round, up to {most} markers. "
            "Then it does 1 damage a turn.",
            most=MAX_FIRE,
        )
    else:
        yield t(
            "A **fire** grows at the end of every round, up to {most} markers. "
            "Then it does 1 damage a round.",
            most=MAX_FIRE,
        )
    yield t("A new fire waits until the next round. Fire never spreads or harms crew.")
    if rules.doused_fire == "holds":
        yield t(
            "{crew} crew **douse** one marker, and that fire does nothing more that round.",
            crew=CREW_TO_DOUSE,
        )
    else:
        yield t(
            "{crew} crew **douse** one marker. What is left grows again, so act early or send more crew.",
            crew=CREW_TO_DOUSE,
        )
    yield t("{crew} crew **repair** one damage.", crew=CREW_TO_REPAIR)


def _weather(t: Words, rules: HouseRules) -> Iterator[str]:
    if rules.clock == "turn":
        counts = t("The die on the active card drops by one every turn, three times a round.")
    else:
        counts = t("The die on the active card drops by one every round.")
    yield f"{counts} {t('At zero the **forecast** takes over, so old sea dogs plan ahead.')}"
    for card, conditions in WEATHER.items():
        effects = [t("fires do not grow or burn")] if conditions.wet else []
        if conditions.shifts_wind:
            effects.append(t("the wind shifts as it arrives"))
        line = t(
            "**{card}**: gun range {range}, wind {strength}",
            card=capital(weather_name(t, card)),
            range=conditions.gun_range,
            strength=conditions.wind_strength,
        )
        yield f"{line}; {listed(t, effects)}" if effects else line
    yield t("The wind is always named by where it blows **toward**.")


_WRITERS: dict[Topic, Callable[[Words, HouseRules], Iterator[str]]] = {
    "basics": _basics,
    "crew": _crew,
    "sailing": _sailing,
    "guns": _guns,
    "damage": _damage,
    "weather": _weather,
}
