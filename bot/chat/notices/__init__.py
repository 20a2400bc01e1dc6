"""A match's short pieces of news, in words and with their buttons."""
