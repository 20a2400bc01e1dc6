"""Puts a scenario on a server's shelf, and takes one off."""

from bot.matches.lobby.menu import label_of, names_of, on_shelf, shipped_menu, whole_menu
from bot.matches.messages import LOBBY
from bot.matches.unit_of_work import unit_of_work_in
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.scenarios import MISSIONS, SHIPPED, Scenario
from bot.store import matches, shelf
from bot.store.transaction import Transaction

SHELF_HOLDS = 15  # A menu has 25 lines, and must leave room for more shipped scenarios.


async def save(services: Services, guild: int, moderator: int, scenario: Scenario) -> bool:
    """Save a scenario, in place of one with the same name. Returns whether there was such a one."""
    label = label_of(scenario)
    if any(names_of(label) & names_of(other) for other in shipped_menu((*SHIPPED, *MISSIONS)).values()):
        raise Refusal(lambda t: t("One of my own scenarios has that name. Give yours another."))
    async with services.transaction() as tx:
        held = await shelf.labels(tx, guild)
        same = [number for number, other in held.items() if names_of(label) & names_of(other)]
        if len(same) > 1:
            raise Refusal(lambda t: t("Its names are those of two scenarios on the shelf. Remove one first."))
        if not same and len(held) >= SHELF_HOLDS:
            raise Refusal(
                lambda t: t("The shelf is full: its limit is {limit}. Remove one first.", limit=SHELF_HOLDS)
            )
        await shelf.save(tx, guild, moderator, label, scenario, same[0] if same else None)
        await _refresh_menus(services, tx, guild)
        return bool(same)


async def remove(services: Services, guild: int, key: str) -> Scenario | None:
    """Take a scenario off the shelf, and return it if it can be read. Matches that have it keep it."""
    async with services.transaction() as tx:
        if key not in on_shelf(await whole_menu(tx, guild)):
            raise Refusal(lambda t: t("That scenario is no longer on the shelf."))
        scenario, _ = await shelf.load(tx, int(key))
        await shelf.remove(tx, int(key))
        await _refresh_menus(services, tx, guild)
        return scenario


async def _refresh_menus(services: Services, tx: Transaction, guild: int) -> None:
    for listed in await matches.list_live(tx, guild):
        lobby = await matches.find(tx, listed.id) if listed.status == "lobby" else None
        if lobby and not (lobby.unreadable or lobby.lobby.by_invitation):
            async with unit_of_work_in(services, tx, lobby) as work:
                await work.refresh(LOBBY)
