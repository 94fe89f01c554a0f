"""A project: the user's data, which never changes, one `Settings`, and all that follows."""
