"""What happens to a match without a tap: the scheduler, and automatic pauses."""
