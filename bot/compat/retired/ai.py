"""Numbers that the captains of earlier releases played by."""

# normal
NEAR = 12
ALARMING = 3

# hard
STEPS = 36
PLAIN_FOE, CLEVER_FOE = 0.3, 0.55
CLEVER_TRUST = 0.5
PER_POINT = 0.7
IDLE = 0.3
PLAIN_REPLIES = 3
WHIM = 0.01
SIDE_SHOTS_DEALT, SIDE_SHOTS_TAKEN = 0.3, 0.6
