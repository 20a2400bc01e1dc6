"""Solo battles in Discord: starting one, and the one message of a lesson, a retry or a daily battle."""
