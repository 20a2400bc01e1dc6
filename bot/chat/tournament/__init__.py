"""A tournament in Discord: its post, its bulletins and its buttons."""
