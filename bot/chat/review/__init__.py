"""The review of a battle that is over: its summary, its first page, and a page for each costly round."""
