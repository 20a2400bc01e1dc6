"""Solo battles in Discord: starting practice, and a lesson's one message."""
