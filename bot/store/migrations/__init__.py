"""The parts of migrations that SQL cannot do alone."""
