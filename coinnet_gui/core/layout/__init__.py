"""Placing nodes on the page: each component on its own, then all of them packed together."""
