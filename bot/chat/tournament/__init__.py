"""A tournament in Discord: its post, its notices and its buttons."""
