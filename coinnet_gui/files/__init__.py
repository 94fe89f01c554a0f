"""Reading the user's files and writing exports."""
