"""What can be worked out about a network, as numbers."""
