"""What is kept in SQLite, and every query."""
