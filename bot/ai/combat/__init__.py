"""Which enemy a ship fights, and what its guns can expect to hit."""
