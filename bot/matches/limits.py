"""How many matches a person and a server may have at once. Both are well above real use."""

MATCHES_PER_SERVER = 200  # lobbies, running and paused
MATCHES_PER_PERSON = 25  # as many as one menu can offer
