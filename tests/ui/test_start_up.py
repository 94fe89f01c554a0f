import subprocess
import sys


def test_the_window_shows_before_the_slow_libraries_are_loaded():
    slow = {"pandas", "numba", "matplotlib", "networkx", "scipy.stats"}
    code = f"import sys, coinnet_gui.ui.window; print(*{slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []
