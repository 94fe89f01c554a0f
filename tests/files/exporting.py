"""What the tests of exports share."""

import numpy as np
import pandas as pd

from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.formats import format_of, write_exports
from tests.support import analyse

AWKWARD = ["Ærø", "Şanlıurfa", "Κομμός", "$5 & <b>$", "=1+1", 'say "a, b"', "007", "'=x"]


def awkward_analysis(sheet, **settings):
    frame = pd.DataFrame(np.random.default_rng(0).poisson(1.2, (8, 6)), AWKWARD).add_prefix("t")
    frame.loc["007"] = 0
    frame["phase"] = ["1", "2a", "", "3", "a\x01b", "1", "1", "1"]
    frame["Degree"] = list("abcdefgh")
    frame["easting"], frame["northing"] = 654321 + np.arange(8), 7654321 + np.arange(8)
    return analyse(sheet(frame.rename({"'=x": "''=x"}).to_csv(index_label="site")), **settings)


def export(project, path, coordinates=False, origin=None):
    write_exports(Export(project, coordinates, origin=origin), [(path, format_of(path))], [])
    return path
