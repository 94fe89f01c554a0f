"""Exports. Each format is a row of `formats.FORMATS`."""
