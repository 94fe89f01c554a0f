"""The science, on arrays. Nothing here knows of files, settings or windows."""
