"""Set CoinNet up in this checkout, then run it. Needs only Python 3.11 or later.

    python3 installer/start.py            open the window
    python3 installer/start.py test       run the tests
    python3 installer/start.py build ...  anything else goes to `coinnet`

The first run makes `.venv` and downloads the libraries. Later runs need no network.
"""

from __future__ import annotations

import os
import sys

from environment import ROOT, Environment


def main(arguments: list[str]) -> int:
    environment = Environment(ROOT / ".venv")
    if arguments[:1] == ["test"]:
        environment.prepare("dev")
        # The window's tests spend much of their time waiting, so cores can be shared.
        spread = f"--numprocesses={min((os.cpu_count() or 1) + 1, 8)}", "--dist=worksteal"
        return environment.run("-m", "pytest", *spread, *arguments[1:], inside=ROOT)
    if environment.prepare():
        # This also compiles the kernels, which would otherwise delay the first network.
        environment.run(ROOT / "main.py", "--self-test")
    return environment.run(ROOT / "main.py", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
