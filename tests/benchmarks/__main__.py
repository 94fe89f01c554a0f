"""Every benchmark, each in a process of its own: `python -m tests.benchmarks`."""

import subprocess
import sys

for benchmark in (
    "similarity",
    "graphs",
    "reading",
    "evidence",
    "verdicts",
    "processes",
    "canvas",
    "window 10000",
    "window 50000",
    "breadth",
):
    print(f"\n## {benchmark}\n", flush=True)
    name, *arguments = benchmark.split()
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *arguments], check=True)
