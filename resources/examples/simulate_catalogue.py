"""Make `simulated_catalogue.csv`: an invented excavation whose true assemblages are known.

    python simulate_catalogue.py [OUT]

Each level of each trench belongs to one of four assemblages. A find is one of that assemblage's
own types (62%), one of the types found everywhere (33%) or a stray from elsewhere (5%). Sample
sizes are log-normal, from a handful of finds to several hundred.
"""

import csv
import sys
from pathlib import Path

import numpy as np

SEED = 1
TITLE = "SIMULATED DATA: an invented site made by simulate_catalogue.py. These are not real finds."
# For each assemblage: its phase, the years in which its types were made, and its types.
ASSEMBLAGES = {
    "farmstead": (
        "1 Iron Age",
        (-300, 0),
        "handmade jar:pottery, burnished bowl:pottery, loom weight:clay, spindle whorl:clay, "
        "saddle quern:stone, weaving comb:bone, sling bullet:clay, briquetage:clay, "
        "ring-headed pin:metal, daub:clay",
    ),
    "kitchen": (
        "2 Roman",
        (70, 260),
        "mortarium:pottery, amphora:pottery, flagon:pottery, cooking pot:pottery, "
        "samian cup:pottery, samian dish:pottery, oyster shell:shell, rotary quern:stone, "
        "spoon:metal, bottle:glass",
    ),
    "smithy": (
        "2 Roman",
        (100, 300),
        "slag:waste, hammerscale:waste, hearth lining:clay, crucible:clay, mould:clay, "
        "bar offcut:metal, punch:metal, whetstone:stone, tuyère:clay, coal:waste",
    ),
    "cemetery": (
        "3 Late Roman",
        (280, 410),
        "hobnail:metal, coffin fitting:metal, bead:glass, bracelet:metal, beaker:pottery, "
        "coin:metal, hairpin:bone, crossbow brooch:metal, finger ring:metal, phial:glass",
    ),
}
EVERYWHERE = "animal bone:bone, body sherd:pottery, nail:metal, charcoal:waste, burnt stone:stone"
SHARES = 0.62, 0.33, 0.05
TRENCHES = "ABCDEFGHJKLMNP"


def main(out: Path) -> None:
    generator = np.random.RandomState(SEED)  # its numbers are the same in every NumPy release
    types = [(*entry.split(":"), "", "") for entry in EVERYWHERE.split(", ")]
    owner = [""] * len(types)
    for name, (_, (start, end), entries) in ASSEMBLAGES.items():
        for entry in entries.split(", "):
            years = start + 10 * generator.randint(-4, 5), end + 10 * generator.randint(-4, 5)
            types.append((*entry.split(":"), *map(str, years)))
            owner.append(name)
    commonness, owners = generator.gamma(2.5, size=len(types)), np.array(owner)

    with out.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([TITLE])
        writer.writerow(
            [
                "trench",
                "level",
                "phase",
                "true_group",
                "easting",
                "northing",
                "type",
                "material",
                "date_from",
                "date_to",
                "count",
            ]
        )
        for number, trench in enumerate(TRENCHES):
            place = np.array([number // 2 * 14, number % 2 * 22]) + generator.uniform(0, 9, 2)
            roman = "kitchen" if number < 8 else "smithy"
            layers = ["cemetery"] * generator.randint(2, 4) * (number % 2)
            layers += [roman] * generator.randint(2, 5) + ["farmstead"] * generator.randint(1, 3)
            for level, assemblage in enumerate(layers, 1):
                sources = (
                    owners == assemblage,
                    owners == "",
                    (owners != assemblage) & (owners != ""),
                )
                weights = commonness * generator.gamma(6, size=len(types))
                chance = sum(
                    share * weights * source / weights[source].sum()
                    for share, source in zip(SHARES, sources, strict=True)
                )
                counts = generator.multinomial(2 + int(generator.lognormal(3.9, 1.1)), chance)
                unit = (
                    trench,
                    level,
                    ASSEMBLAGES[assemblage][0],
                    assemblage,
                    *(100 + place).round(1),
                )
                writer.writerows((*unit, *types[i], counts[i]) for i in np.flatnonzero(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("simulated_catalogue.csv"))
