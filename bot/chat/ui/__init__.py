"""The parts that every message is made of, and how an interaction is answered."""
