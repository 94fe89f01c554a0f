"""CoinNet: similarity networks from archaeological tables."""

from .version import __version__ as __version__
