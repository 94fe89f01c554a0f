"""The dialog for leaving out and grouping data."""
