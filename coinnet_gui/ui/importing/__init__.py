"""Opening data: the preview, and the dialog in which every guess can be changed."""
