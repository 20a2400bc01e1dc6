"""The rules: pure and synchronous, with no clock, user or sentence in them."""
