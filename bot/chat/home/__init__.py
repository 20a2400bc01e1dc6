"""The card that /airship play shows, and a person's settings."""
