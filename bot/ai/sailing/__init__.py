"""Where a ship can go, and where it wants to go."""
