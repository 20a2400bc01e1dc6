"""The lobby's post and its controls."""
