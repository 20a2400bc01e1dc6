"""What a learner sees of a lesson apart from the panel, and the taps that lead through them."""
