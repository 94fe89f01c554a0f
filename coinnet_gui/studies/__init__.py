"""The analyses behind the tabs. Each makes a `Chart`, for the window and the command line alike."""
