"""Puts the outcome of `/battle check` into words, each failure with its cure."""

from collections.abc import Mapping

import discord

from bot.chat.hosting.trials import MarkLost, Outcome, Trial
from bot.chat.lobby.threads import why_no_thread
from bot.chat.ui.permissions import quarantine_cure
from bot.matches.lobby.threads import thread_cure
from bot.outbox.errors import blocked, passing, refuses_dms, refuses_files
from bot.outbox.message import small
from bot.text.catalogue import Words, later

_NAMES: dict[Trial, str] = {
    "post": later("A post with pictures"),
    "edit": later("An edit that replaces them"),
    "history": later("Reading the history"),
    "mark": later("The invisible mark on my messages"),
    "thread": later("A thread"),
    "dm": later("A DM to you"),
    "tidy": later("Tidying up"),
}


def report(
    t: Words, outcomes: Mapping[Trial, Outcome], lacking: Mapping[Trial, list[str]], thread_archived: bool
) -> str:
    """Return a line for each trial. One that lacks a permission fails, even if Discord let it through."""
    lines, failed = [], False
    for trial, outcome in outcomes.items():
        name, missing = t(_NAMES[trial]), lacking.get(trial)
        if outcome == "no_threads_here":
            lines.append(f"➖ {name}: {t('not needed, as a match stays right here.')}")
        elif outcome == "needs_post":
            lines.append(f"➖ {name}: {t('not tried, as it needs the post.')}")
        elif outcome == "needs_history":
            lines.append(f"➖ {name}: {t('not tried, as it needs the history.')}")
        elif missing or outcome:
            failed = True
            lines.append(f"❌ **{name}.** {_cure(t, trial, outcome, missing)}")
            if isinstance(outcome, discord.HTTPException):
                lines.append(small(f"HTTP {outcome.status} · {outcome.code}"))
        else:
            lines.append(f"✅ {name}")
    if thread_archived:
        lines.append(small(t("I archived the empty test thread, as I may not delete threads.")))
    verdict = t("Not everything works here yet.") if failed else t("Everything works here.")
    return "\n".join([f"**{verdict}**", *lines])


def _cure(t: Words, trial: Trial, error: Exception | None, missing: list[str] | None) -> str:
    if missing:
        names = ", ".join(t(name) for name in missing)
        return t("I lack these permissions here: {missing}. Grant them, then try again.", missing=names)
    assert error
    if trial == "tidy":
        return t("I could not remove all my test messages. Please delete them.")
    if isinstance(error, MarkLost):
        return t(
            "Discord removes it, so after an outage I may send a message twice. Matches work all the same. "
            "Ask the bot's host to update me, or to report this."
        )
    if isinstance(error, discord.HTTPException) and refuses_files(error):
        return t(
            "Discord refused the pictures. Check this server's content filter and limits on uploads. "
            "Until then, matches go without pictures."
        )
    if passing(error):
        return t("Discord is not answering properly just now. Try again in a minute.")
    if trial == "thread" and isinstance(error, discord.HTTPException):
        return thread_cure(t, why_no_thread(error))
    if trial == "dm" and refuses_dms(error) == "quarantined":
        return f"{quarantine_cure(t)} {t('Until then, use **Give orders** in the channel.')}"
    if trial == "dm" and refuses_dms(error):
        return t(
            "Your DMs are closed. Allow direct messages in this server's privacy settings, or play with "
            "**Give orders** in the channel."
        )
    if why := blocked(error):
        if why == "thread_locked":
            return t("This thread is locked. Unlock it, or use another channel.")
        return t(
            "Discord keeps me out. Check my permissions here; in a private thread, mention me to add me."
        )
    return t("Discord did not answer as I expect. Tell the bot's host, who will find the cause in the log.")
