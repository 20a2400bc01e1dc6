"""Words about a match that many messages share: its names, its status, its terms and its result."""
