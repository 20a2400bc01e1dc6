"""Deadlines, reminders, outages and the scheduler that acts on them."""
