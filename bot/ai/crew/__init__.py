"""What the crew does: its jobs and moves."""
