"""Who meets whom, and who leads. Pure: no clock, database or sentence."""
