"""Numbers that the first release's `normal` captain played by."""

NEAR = 12
ALARMING = 3
