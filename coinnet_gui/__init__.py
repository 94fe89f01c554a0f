"""CoinNet: similarity networks from archaeological tables."""

__version__ = "0.1.0"
