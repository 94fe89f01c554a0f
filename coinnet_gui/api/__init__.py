"""`build`, the Python call that the command line is a client of."""
