"""Null tables, resamples, and what they say of a network."""
