"""The scenarios that people can pick: the shipped ones, and those on their server's shelf."""

from collections.abc import Callable, Iterable, Mapping

from bot.matches.lobby.options import with_scenario
from bot.model.match import Match, Options
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.scenarios import MISSIONS, SHIPPED, Scenario, shipped
from bot.scenarios.toml import fold
from bot.store import servers, shelf
from bot.store.shelf import Label
from bot.store.transaction import Transaction
from bot.text.names import plain

# A shipped scenario goes by its key, and one on a shelf by its number in digits.
Menu = Mapping[str, Label]
Fits = Callable[[str, Label], bool]


def any_battle(key: str, label: Label) -> bool:
    return True


def any_duel(key: str, label: Label) -> bool:
    return label.for_duel


def shipped_duel(key: str, label: Label) -> bool:
    return label.for_duel and key in SHIPPED


def label_of(scenario: Scenario) -> Label:
    return Label(name=scenario.name, blurb=scenario.blurb, for_duel=scenario.for_duel)


def shipped_menu(keys: Iterable[str] = SHIPPED) -> Menu:
    return {key: label_of(shipped(key)) for key in keys}


def on_shelf(menu: Menu) -> Menu:
    return {key: label for key, label in menu.items() if key.isdecimal()}


def narrowed(menu: Menu, fits: Fits) -> Menu:
    return {key: label for key, label in menu.items() if fits(key, label)}


def names_of(label: Label) -> set[str]:
    """Return a scenario's name in each language, as it is compared with what people type."""
    return {fold(name) for name in (label.name.en, label.name.pl) if name}


async def whole_menu(tx: Transaction, guild: int | None) -> Menu:
    own = await shelf.labels(tx, guild) if guild else {}
    return {**shipped_menu(), **{str(number): label for number, label in own.items()}}


async def lobby_menu(tx: Transaction, match: Match) -> Menu:
    """Return what a lobby can change to. One with an attached file cannot, lest a slip throw that away."""
    options = match.options
    if match.status != "lobby" or (options.scenario_attached and not options.from_shelf):
        return {}
    if options.mission:
        return shipped_menu(MISSIONS)
    menu = await whole_menu(tx, match.venue.guild)
    return narrowed(menu, any_duel) if match.lobby.origin == "challenge" else menu


async def menu_of_server(services: Services, guild: int | None) -> Menu:
    async with services.db.read() as tx:
        return await whole_menu(tx, guild)


async def menu_of_lobby(services: Services, match: Match) -> Menu:
    async with services.db.read() as tx:
        return await lobby_menu(tx, match)


def find(menu: Menu, typed: str) -> str:
    """Return the key of the scenario with this name or key, or refuse it."""
    named = (key for key, label in menu.items() if fold(typed) in names_of(label))
    if key := fold(typed) if fold(typed) in menu else next(named, None):
        return key
    raise Refusal(
        lambda t: t("I know no scenario called “{name}” here. Pick one from the list.", name=plain(typed))
    )


def usual_key(menu: Menu, server: servers.Server) -> str:
    """Return the key of the server's default scenario, or the classic game's if the menu lacks that."""
    return server.scenario if server.scenario in menu else "classic"


async def with_wanted(
    services: Services, guild: int | None, options: Options, typed: str | None, fits: Fits
) -> Options:
    """Return the options with the scenario that was named, or else with the server's default if it fits."""
    async with services.db.read() as tx:
        menu, server = await whole_menu(tx, guild), await servers.load(tx, guild or 0)
        key = find(menu, typed) if typed else usual_key(narrowed(menu, fits), server)
        return await with_pick(tx, options, key)


async def with_pick(tx: Transaction, options: Options, key: str) -> Options:
    """Return the options with a scenario of a menu."""
    if not key.isdecimal():
        return with_scenario(options, shipped(key))
    scenario, saved_by = await shelf.load(tx, int(key))
    if scenario is None:
        raise Refusal(lambda t: t("I cannot read that scenario. A moderator can save it again."))
    return with_scenario(options, scenario, attached_by=saved_by, from_shelf=True)
