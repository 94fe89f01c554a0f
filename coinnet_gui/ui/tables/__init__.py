"""The Tables tab."""
