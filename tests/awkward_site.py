"""An invented site whose labels hold what shells and options give a meaning to."""

import csv
import io

import numpy as np

ROWS = [
    *("a", "a=b", "a=b=c", "=1+1", "R&D", "x>y", "x<y", "p|q", "up^", "50%", "%PATH%", "!PATH!"),
    *('6" pit', "it's", "$HOME", "`id`", "back\\", "-1 level", "--", "“Ærø”", "(a;b), @c", "~"),
    *("{U+0041}", "#7", "*", "Κομμός", "007", "1.010", "pit 29", "pit 30"),
]
COLUMNS = ["d=2", "$hell", "-ware", "a&b", 'x"y', "jar", "cup", "lid", "pin"]
PHASES, TRENCHES = ["I=early", "II & III", "100%"], ["T=1", "T>2", "T 3", "T4", "T5", "-T6"]


def site_text(rows=ROWS, phases=PHASES, heading="phase=p"):
    """Three assemblages, each with its own three types."""
    random, out = np.random.default_rng(1), io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["context", heading, "trench", *COLUMNS])
    for number, label in enumerate(rows):
        counts = random.poisson(np.where(np.arange(9) // 3 == number % 3, 12, 0.6))
        writer.writerow([label, phases[number % 3], TRENCHES[number % 6], *counts])
    return out.getvalue()
