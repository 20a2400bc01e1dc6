"""What happens to a match without a tap: the scheduler, automatic pauses, and outages of one place."""
