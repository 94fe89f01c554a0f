"""CoinNet: similarity networks from archaeological tables. `build` is its whole public API."""

from typing import TYPE_CHECKING, Any

from .version import __version__

if TYPE_CHECKING:
    from .api.public import build

__all__ = ["__version__", "build"]


def __getattr__(name: str) -> Any:
    """The window starts sooner without pandas."""
    if name != "build":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .api.public import build

    return build
