"""Who meets whom, and who leads. Pure: no time of day, database or sentence."""
