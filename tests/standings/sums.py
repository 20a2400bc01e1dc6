"""A query for the sums that the store keeps and that differ from the results and ratings behind them."""

_KEPT_AND_TRUE = (
    (
        "SELECT user, guild, ai_level, won, lost, drawn, shots, hits, rounds, rounds_taken_part FROM careers",
        "SELECT user, guild, ai_level, sum(won), sum(lost), sum(drawn), sum(shots), sum(hits), sum(rounds),"
        " sum(rounds_taken_part) FROM career_steps GROUP BY 1, 2, 3",
    ),
    (
        "SELECT * FROM rivalries",
        "SELECT user, guild, rival, sum(won), sum(lost), sum(drawn) FROM meetings GROUP BY 1, 2, 3",
    ),
    ("SELECT * FROM ladder_counts", "SELECT guild, points, count(*) FROM ratings GROUP BY 1, 2"),
    (
        "SELECT match, user FROM captains JOIN matches ON id = match WHERE NOT open"
        " AND (due_at IS NOT NULL OR status NOT IN ('finished', 'cancelled'))",
        "SELECT 0, 0 WHERE 0",
    ),
)
MISCOUNTED = " UNION ALL ".join(
    f"SELECT {number} FROM ({one} EXCEPT {other})"
    for number, pair in enumerate(_KEPT_AND_TRUE)
    for one, other in (pair, pair[::-1])
)
