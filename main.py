"""Start CoinNet from a checkout."""

import sys

from coinnet_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
