"""How `hard` judged a fight in releases 1.0 and 1.1."""
