"""What happens to the bot besides taps and commands: time, restarts, restores, and changes in Discord."""

import shutil
from datetime import timedelta
from unittest.mock import patch

from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.store import restoring
from bot.store.downtime import SURELY_DOWN
from bot.store.maintenance import back_up
from tests import backend
from tests.random_player.steps import Step
from tests.resilience.mishaps import copy_to_a_new_machine, hang, intercept, is_post
from tests.world import DAY, HOUR, MINUTE


def wait(community, rng, snapshot, seconds=None):
    seconds = seconds or rng.choice([20, 20, 2 * MINUTE, 16 * MINUTE, 31 * MINUTE, 61 * MINUTE, 61 * MINUTE])
    return Step("wait", f"{seconds} s", lambda: community.world.wait(seconds))


def restart(community, rng, snapshot):
    down = rng.choice([0, 30, 20 * MINUTE, 5 * HOUR, 3 * DAY, 31 * DAY])
    return Step("restart", f"after {down} s", lambda: community.world.restart(down), down=down)


def step_clock(community, rng, snapshot):
    """Set the host's clock wrong, or right again. The bot may take until its next pulse to notice."""
    error = 0 if community.clock_error else rng.choice([-HOUR, HOUR, -365 * DAY, 365 * DAY, 9 * DAY])

    async def act():
        community.clock_error = timedelta(seconds=error)
        await community.world.wait(SURELY_DOWN.total_seconds())

    return Step("clock step", f"to {error} s off", act)


def take_backup(community, rng, snapshot):
    async def act():
        community.backups.append(community.folder / f"backup-{len(community.backups)}.sqlite3")
        back_up(community.world.settings.database, community.backups[-1])
        shutil.copytree(community.world.settings.data_dir, community.backups[-1].with_suffix(".folder"))

    return Step("backup", str(len(community.backups)), act)


def _put_folder_back(backup, database):
    shutil.rmtree(database.parent)
    shutil.copytree(backup.with_suffix(".folder"), database.parent)


_RESTORES = {
    "of a snapshot": _put_folder_back,
    "by command": restoring.restore,
    "by hand": shutil.copy,
    "on a new machine": copy_to_a_new_machine,
}


def go_back(community, rng, snapshot):
    if not community.backups:
        return take_backup(community, rng, snapshot)
    world, backup, how = community.world, rng.choice(community.backups[-2:]), rng.choice(list(_RESTORES))

    async def act():
        await world.bot.close()
        _RESTORES[how](backup, world.settings.database)
        backend.skip_time(world, 10 * MINUTE)
        # The numbers jump by the real clock, so it must seem to have run as long as the simulated one.
        with patch.object(restoring, "_EPOCH", restoring._EPOCH - (world.env.now() - community.began)):
            await world.env.restart_bot(world.new_bot())

    return Step(f"restore {how}", backup.name, act)


def crash_during(community, rng, step):
    """The same step, but the bot dies as it sends a message, and is started again."""
    world, arrives, survives = community.world, rng.random() < 0.7, [rng.randrange(3)]

    async def meddle(route, send):
        # Only the courier's, since an answer that a crash cuts off is lost by its nature.
        if not (is_post(route) and not world.services.answers):
            return await send()
        if survives[0]:
            survives[0] -= 1
            return await send()
        if arrives:
            await send()
        return await hang(world)

    async def act(first=step.act):
        intercept(world, meddle)
        result = await first()
        await world.restart()
        return result

    step.act, step.detail = act, f"{step.detail}, with a crash"
    return step


def _at_once(kind, detail, community, change):
    async def act():
        change()
        await community.env.settle()

    return Step(kind, str(detail), act)


def close_dms(community, rng, snapshot):
    human = rng.choice(community.humans)
    path = f"/channels/{human.user.dm_channel.id}/messages"
    return _at_once(
        "closed DMs",
        human,
        community,
        lambda: community.env.inject_error("POST", path, status=403, code=50007, times=None),
    )


def _place_of_a_match(community, rng, snapshot):
    used = [match.venue.channel for match in snapshot.having("lobby", "running", "paused")]
    return rng.choice([place for place in community.channels() if place in used] or community.channels())


def delete_post(community, rng, snapshot):
    channel = _place_of_a_match(community, rng, snapshot)
    public = [m.id for m in community.backend.messages[channel].values() if not m.is_ephemeral]
    if not public:
        return None
    message = rng.choice(public[-3:])
    return _at_once(
        "deleted post", message, community, lambda: community.backend.delete_message(channel, message)
    )


def delete_place(community, rng, snapshot):
    """Delete a thread, or a channel with its threads. A new channel takes a deleted one's place."""
    place = community.handle(_place_of_a_match(community, rng, snapshot))

    def change():
        guild = community.guilds[community.guild_of(place.id)]
        for gone in [*place.threads, place]:
            community.backend.delete_channel(gone.id)
        if not place.is_thread:
            guild.create_text_channel(place.name)

    return _at_once("deleted thread" if place.is_thread else "deleted channel", place.id, community, change)


def _text_channels(community):
    return [place for place in map(community.handle, community.channels()) if not place.is_thread]


def deny(community, rng, snapshot):
    channel = rng.choice(_text_channels(community))
    denied = rng.choice(
        ["send_messages", "send_messages_in_threads", "create_public_threads", "view_channel"]
    )
    return _at_once(
        "lost permission",
        f"{denied} in {channel.id}",
        community,
        lambda: backend.deny(community.world, channel, denied),
    )


def leave_server(community, rng, snapshot):
    human = rng.choice([human for human in community.humans if not human.moderator])
    if not human.members:
        return None
    guild = rng.choice(list(human.members))
    return _at_once(
        "leaver", human, community, lambda: community.guilds[guild].remove_member(human.members.pop(guild))
    )


def hide(community, rng, snapshot):
    return _set_for_someone("hidden channel", backend.hide, community, rng)


def promote(community, rng, snapshot):
    return _set_for_someone("moderator of one channel", backend.manage_messages_in, community, rng)


def _set_for_someone(kind, overwrite, community, rng):
    channel = rng.choice(_text_channels(community))
    members = [x for x in community.members(community.guild_of(channel.id)) if not x.moderator]
    if not members:
        return None
    human = rng.choice(members)
    return _at_once(
        kind, f"{human}, {channel.id}", community, lambda: overwrite(community.world, channel, human)
    )


def time_out(community, rng, snapshot):
    members = [x for x in community.members(community.world.guild.id) if not x.moderator]
    if not members:
        return None
    human = rng.choice(members)
    return _at_once("time-out", human, community, lambda: backend.time_out(community.world, human))


def mend(community, rng, snapshot):
    """Open all DMs, give all permissions back, and let those who left the first server return."""

    def change():
        community.world.end_faults()
        for channel in _text_channels(community):
            backend.deny(community.world, channel)
            for human in community.members(community.guild_of(channel.id)):
                community.backend.set_overwrite(channel.id, Overwrite(human.id, OverwriteType.MEMBER, 0, 0))
        for human in community.humans:
            if community.world.guild.id not in human.members:
                community.admit(human, community.world.guild)

    return _at_once("all mended", "", community, change)


WEIGHTS = {
    wait: 30,
    restart: 6,
    step_clock: 5,
    take_backup: 6,
    go_back: 4,
    close_dms: 2,
    delete_post: 3,
    delete_place: 2,
    deny: 2,
    leave_server: 2,
    hide: 3,
    promote: 2,
    time_out: 2,
    mend: 8,
}
