"""What the ways to end or spend a round are worth to `hard`, where a win is 1 and a loss 0."""

DRAW = 0.15  # low, or a captain who is behind rams the other
WIN_AT_LIMIT = 0.75  # less than a win, so that a captain who is ahead fights on

# The share of its worth that a ship keeps through a round: any round, one in which the ship neither
# moves nor fires, and one in which neither ship does.
ROUND, IDLE, BOTH_IDLE = 0.994, 0.97, 0.8
