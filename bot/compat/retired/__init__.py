"""Released names that today's code no longer needs, each with its released arguments."""
