"""What every command and every control's action takes: a right, and for some a share of a rate.

A request without a row here is refused. Pictures have rates of their own, counted where they are drawn.
"""

from bot.chat.panel_taps import PANEL_ACTIONS
from bot.chat.ui.answering import Takes

# One that posts something or reaches another person has a rate, unless a rated request must come first:
# nobody can leave or decline more often than they have joined or been asked.
_GROUPS: dict[Takes, tuple[str, ...]] = {
    Takes("nothing"): (
        *("airship settings", "settings", "setting", "blocks", "no_challenges", "unblock"),
        *("airship forget", "forget_now", "never_mind"),
        *("airship privacy", "airship learn", "learn", "lessons", "airship away", "away", "come_back"),
        *("airship concede", "concede", "concede_now"),
        *("leave", "decline_seat", "block_seat", "refuse_ship", "block_ship", "unfollow"),
        *("disagree", "block_offer"),
        *("tournament withdraw", "cup_withdraw", "cup_leave"),
    ),
    Takes("nothing", "practice"): ("airship practice", "practice", "mission_alone"),
    Takes("sight"): (
        *("airship play", "home", "list", "record", "missions", "mission"),
        *("airship orders", "orders", *PANEL_ACTIONS, "offers", "handover", "agree"),
        *("airship board", "board", "details", "airship replay", "replay"),
        *("airship rules", "rules", "topic"),
        *("airship matches", "matches", "follow", "airship stats", "airship ladder", "ladder", "ladder_page"),
        *("accept_seat", "take_ship", "lobby_crew", "lobby_lift"),
        *("tournament standings", "cup_standings", "cup_page"),
        *("airship daily", "daily", "daily_tables"),
    ),
    Takes("sight", "review"): ("review", "review_page"),
    Takes("sight", "retry"): ("play_from", "retry", "daily_again"),
    Takes("sight", "news"): (
        *("airship offer", "offer", "offer_now", "wait", "airship handover", "offer_ship"),
        *("join", "cup_join", "ladder_post"),
        "daily_share",
    ),
    Takes("sight_and_rank"): (
        *("start", "add_ai", "change_ai", "lobby_open", "lobby_page", "lobby_team", "lobby_ship"),
        *("lobby_scenario", "lobby_teams", "lobby_rated", "lobby_ships", "lobby_remove", "lobby_readmit"),
        *("lobby_rule", "lobby_close"),
    ),
    Takes("sight_and_rank", "start"): (
        "airship challenge",
        "Challenge",
        "challenge",
        "open_lobby",
        "mission_lobby",
        "rematch",
    ),
    Takes("moderator"): (
        *("battle list", "battle resolve", "battle cancel", "cancel_now"),
        *("tournament result", "tournament cancel", "cup_start", "cup_cancel"),
    ),
    Takes("moderator", "moderation"): (
        *("battle new", "battle pause", "battle resume", "resume", "battle extend", "resolve_now"),
        *("battle replace", "replace_now", "battle check", "tournament new", "cup_rule"),
    ),
    Takes("server_moderator"): ("battle settings", "battle season", "close_season"),
    Takes("server_moderator", "moderation"): ("battle shelf", "shelf_remove"),
    Takes("server_moderator", "export"): ("battle export",),
}

NEEDS: dict[str, Takes] = {name: takes for takes, names in _GROUPS.items() for name in names}
