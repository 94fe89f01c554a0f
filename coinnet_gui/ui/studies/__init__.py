"""The tabs that show studies."""
