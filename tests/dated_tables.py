"""A made-up site whose contexts are one group until the year 1200, and then two."""

import numpy as np
import pandas as pd

TYPE_DATES = pd.DataFrame(
    [(1000, 1200), (1000, 1150), (1100, 1200), *[(1200, 1300)] * 4],
    ["grey jar", "red bowl", "cup", "flask", "dish", "beaker", "jug"],
    ["from", "to"],
)
DATED = {"type_start": "from", "type_end": "to", "slices": "1000:1300:100", "kind": "counts"}
DATED["feature"] = TYPE_DATES.index.tolist()


def dated_site(folder):
    """The paths of its table and of its types' dates."""
    means = np.full((24, 7), 40.0)
    means[:4, :2] = means[::2, 3:5] = means[1::2, 5:] = 0
    counts = np.random.default_rng(0).poisson(means)
    table = pd.DataFrame(counts, columns=TYPE_DATES.index).add_prefix("pit ", axis=0)
    table.to_csv(folder / "site.csv", index_label="context")
    TYPE_DATES.assign(remark="unsure").to_csv(folder / "dates.csv", index_label="type")
    return folder / "site.csv", folder / "dates.csv"
