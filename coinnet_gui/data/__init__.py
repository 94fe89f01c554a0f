"""The user’s tables, networks and places, as values."""
