"""Use cases of the courier: what to send next, what it says, and what became of it."""
