"""What the crew does: its jobs and moves this round, and a forecast of the rounds after."""
