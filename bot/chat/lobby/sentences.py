"""The notices about lobbies, invitations and threads, in words."""

from bot.matches.lobby.channels import grant_threads
from bot.model.notice import Notice
from bot.text.catalogue import Words


def lobby_sentence(t: Words, notice: Notice) -> str:
    match notice.what:
        case "no_thread" if notice.pause:
            paused = t("I could not make this match's thread, and the channel is taken, so it is paused.")
            then = t("Then a moderator can use `/battle resume` with its number from `/battle list`.")
            return f"⏸️ {paused} {grant_threads(t)} {then}"
        case "no_thread":
            here = t("I could not make a thread, so this match is played in the channel.")
            return f"{here} {grant_threads(t)}"
        case "declined":
            return t("Your invitation was declined.")
        case "removed":
            return t("You have been removed from a lobby.")
        case "lobby_yours":
            return t(
                "The lobby's maker has left, so you run it now. Tap **Start** there once all have joined."
            )
        case _:
            return t("You are invited to a rematch.")
