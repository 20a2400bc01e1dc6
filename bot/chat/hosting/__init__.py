"""What a server sees of the bot before its first match: a greeting, and a check of a channel."""
