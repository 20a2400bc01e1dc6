"""Use cases of a match under way: orders, rounds, seats, absences and offers."""
