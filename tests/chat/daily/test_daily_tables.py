"""A server's tables and its morning post. The clock starts on Thursday 1 January 2026, at 0:00 UTC."""

from datetime import date, timedelta

from bot.model.match import Venue
from bot.model.request import Player
from bot.solo.daily import tries
from bot.store import daily
from bot.store.maintenance import back_up
from tests.backend import as_bot, deny
from tests.resilience.mishaps import go_back, refusing, sql
from tests.world import DAY, HOUR, text

TODAY = date(2026, 1, 1)


async def give_scores(world, *scores):
    """Each is a player, how many days ago they played from the channel, and their score."""

    async def store():
        venue = Venue(guild=world.guild.id, channel=world.channel.id)
        async with world.services.transaction() as tx:
            for player, ago, score in scores:
                day = TODAY - timedelta(ago)
                await daily.begin_try(tx, player.id, day, 0)
                await daily.save_score(tx, player.id, day, score, [score])
                await tries.enter(tx, player, day, venue, world.env.now())

    await as_bot(world, store())


async def test_the_post_has_yesterdays_table_and_leads_to_todays_and_the_weeks(world):
    ada, bob, crowd = world.person("Ada"), Player(2, "@everyone"), [Player(n, f"C{n}") for n in range(10, 22)]
    await give_scores(
        world,
        *((player, 0, 90) for player in crowd),
        *((ada.player, ago, 70) for ago in (0, 1, 3, 4)),  # The last of these is last week's Sunday.
        (bob, 1, 70),
        (crowd[0], 1, 60),
    )
    assert "post: **off**" in text(await world.moderator.run("battle settings"))
    told = await world.moderator.run("battle settings", daily_post="on", time_zone="Warsaw")
    assert "at 9:00, `Europe/Warsaw`" in text(told)
    await world.wait(8 * HOUR - 5)
    assert not world.posts()
    await world.wait(10)
    [post] = world.posts()
    assert text(post).splitlines()[-4:] == [
        "### Scores of 31 December",
        "**1.** @\u200beveryone · **70**",
        "**1.** Ada · **70**",
        "**3.** C10 · **60**",
    ]
    today, week = text(await ada.tap("daily_tables", post)).split("Week from 29 December")
    assert today.count("**1.**") == 10 and "**13.** Ada · **70** 👈\n-# And 2 more captains." in today
    assert "**1.** Ada · **210** · 3 days 👈\n**2.** C10 · **150** · 2 days" in week
    assert not ada.dms
    await world.moderator.tap("daily", post)
    assert "Daily battle, 1 January" in text(world.moderator.panel)


async def test_it_is_posted_once_a_day_whatever_happens_to_the_bot(world, tmp_path):
    def dates():
        return [int(text(post).split(", ")[1].split()[0]) for post in world.told("DailyPost")]

    await world.moderator.run("battle settings", daily_post="on")
    back_up(world.settings.database, tmp_path / "backup.sqlite3")
    await world.wait(10 * HOUR)
    await world.restart()
    await go_back(world, tmp_path / "backup.sqlite3")
    await world.moderator.run("battle settings", time_zone="New York")  # It is not yet 9:00 there.
    await world.wait(6 * HOUR)
    assert dates() == [1]
    await world.restart(down=4 * DAY)
    assert dates() == [1, 5]

    async with refusing(world):
        await world.restart(down=DAY)
        assert await world.unsent("DailyPost") == 1
        await world.restart(down=DAY)
    assert dates() == [1, 5, 7]
    await world.moderator.run("battle settings", daily_post="off")
    await world.wait(2 * DAY)
    assert dates() == [1, 5, 7]


async def test_a_booking_that_a_wrong_clock_made_is_moved(world):
    await world.moderator.run("battle settings", daily_post="on")
    sql(world, "UPDATE daily_posts SET day = day + 365, due_at = due_at + ?", 365 * DAY)
    await world.restart()
    await world.wait(10 * HOUR)
    assert len(world.posts()) == 1


async def test_a_forbidden_channel_is_tried_again_tomorrow_and_a_deleted_one_ends_the_post(world):
    news = world.guild.create_text_channel("news")
    await world.moderator.run("battle settings", daily_channel=news, language="pl")
    deny(world, news, "send_messages")
    await world.wait(DAY)
    assert "I lack permissions" in text(await world.moderator.run("battle settings"))
    deny(world, news)
    await world.wait(DAY)
    [post] = world.posts(channel=news)
    assert "Bitwa dnia, 2 stycznia" in text(post)
    await world.delete_channel(news)
    await world.wait(DAY)
    assert "post: **off**" in text(await world.moderator.run("battle settings")) and not await world.unsent()
