"""The notice that a match has gone back to where a backup left it."""

from bot.chat.ui.message import small
from bot.model.notice import Notice
from bot.text.catalogue import Words


def restored_text(t: Words, notice: Notice) -> str:
    if notice.round is None:
        return "⏪ " + t("I was restored from a backup, so this match is back in its lobby, as it was then.")
    back = (
        t("I was restored from a backup, so this match is back at round {round}.", round=notice.round)
        if notice.round
        else t("I was restored from a backup, so this match is back at placing the crews.")
    )
    undone = t("Anything played since then is undone. Check your orders, as others may have seen them.")
    text = f"⏪ {back} {undone}"
    if notice.commitment:
        sealed = t("The dice from here on are new, and sealed. Their seed's SHA-256:")
        text += "\n" + small(f"{sealed} `{notice.commitment}`")
    return text
