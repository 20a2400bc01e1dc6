"""What a match tells its channel: rounds, endings and notices."""
