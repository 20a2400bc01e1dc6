"""Battles of one person against the AI in their DM: practice, lessons, retries and the daily battle."""
