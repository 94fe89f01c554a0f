"""The ways to make a network."""
