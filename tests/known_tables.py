"""Tables whose truth is known. Each maker takes a generator and a number of rows."""

import numpy as np


def _finds(generator, use, median):
    """Rows of very unequal size, drawn in the proportions of `use`."""
    totals = np.maximum(median * np.exp(generator.normal(size=len(use))), 3).astype(int)
    return generator.multinomial(totals, use / use.sum(axis=1, keepdims=True)).astype(float)


def _popularity(generator, rows, types):
    return np.tile(np.exp(generator.normal(size=types)), (rows, 1))


def broken(generator, pots):
    """Each type breaks into its own number of sherds, from 1 to 10 on average."""
    extra = 10 ** generator.random(pots.shape[1]) - 1
    return pots + generator.poisson(generator.gamma(pots, extra))


def weighed(generator, finds):
    return generator.gamma(finds, 10 * np.exp(generator.normal(size=finds.shape[1])))


def _battleships(time, types, width):
    return np.exp(-((np.subtract.outer(time, np.linspace(-0.1, 1.1, types)) / width) ** 2) / 2)


def _to_100(parts):
    return 100 * parts / parts.sum(axis=1, keepdims=True)


def cloud(generator, rows, columns=8):
    return generator.normal(size=(rows, columns))


def correlated_cloud(generator, rows, columns=8):
    return 2 * cloud(generator, rows, 1) + cloud(generator, rows, columns)


def diluted_clay(generator, rows, columns=15):
    temper = generator.uniform(0, 0.3, (rows, 1))
    return (1 - temper) * np.exp(0.1 * cloud(generator, rows, columns))


def one_recipe(generator, rows, columns=9):
    return _to_100(0.55 ** np.arange(columns) * np.exp(0.15 * cloud(generator, rows, columns)))


def measured_gradient(generator, rows, columns=8):
    return 4 * generator.random((rows, 1)) + 0.3 * cloud(generator, rows, columns)


def measured_groups(generator, rows, columns=8, groups=3, apart=4.0, shares=None):
    """Centres `apart` deviations from each other. Row i is in group i mod `groups`."""
    turn = np.linalg.qr(cloud(generator, columns, columns))[0]
    group = np.arange(rows) % groups if shares is None else generator.choice(groups, rows, p=shares)
    return cloud(generator, rows, columns) + turn[group] * apart / 2**0.5


def groups_in_line(generator, rows, columns=4, apart=6.0):
    return cloud(generator, rows, columns) + np.arange(rows)[:, None] % 3 * apart / columns**0.5


def three_recipes(generator, rows):
    parts, group = (
        0.55 ** np.arange(9) * np.exp(0.1 * cloud(generator, rows, 9)),
        np.arange(rows) % 3,
    )
    parts[group == 1, 3:5] *= 2
    parts[group == 2, 6:] *= 2
    return _to_100(parts)


def one_assemblage(generator, rows, types=20, median=60):
    return _finds(generator, _popularity(generator, rows, types), median)


def overdispersed(generator, rows, types=20):
    use = _popularity(generator, rows, types)
    return _finds(generator, generator.gamma(50 * use / use[0].sum()), 60)


def sherds(generator, rows, types=20, median=20):
    return broken(generator, one_assemblage(generator, rows, types, median))


def grams(generator, rows, types=20):
    return weighed(generator, one_assemblage(generator, rows, types))


def presences(generator, rows, types=40, median=20):
    return np.sign(one_assemblage(generator, rows, types, median))


def sequence(generator, rows, types=20, width=0.15, median=150):
    return _finds(generator, _battleships(generator.random(rows), types, width), median)


def grave_sequence(generator, rows):
    return np.sign(sequence(generator, rows, 70, 0.06, 5))


def counted_groups(generator, rows, types=20, groups=3, spread=1.0, median=60):
    """Row i is in group i mod `groups`."""
    tastes = np.exp(spread * cloud(generator, groups, types))[np.arange(rows) % groups]
    return _finds(generator, tastes * _popularity(generator, rows, types), median)


def curved_gradient(generator, rows, columns=8):
    """Each variable rises and falls in its turn."""
    return _battleships(generator.random(rows), columns, 0.25) + 0.1 * cloud(
        generator, rows, columns
    )


def dig(generator, rows, trend=0.0, types=20, richest=300):
    """Places and their counts: richer in the middle, and changing from west to east by `trend`."""
    places = generator.uniform(-1, 1, (rows, 2))
    totals = richest * np.exp(0.4 * generator.normal(size=rows) - 2.5 * (places**2).sum(axis=1))
    use = _popularity(generator, rows, types)
    use *= np.exp(trend * places[:, :1] * generator.normal(size=types))
    shares = use / use.sum(axis=1, keepdims=True)
    return places, generator.multinomial(np.maximum(totals, 3).astype(int), shares).astype(float)


def evenly_broken(generator, rows, types=20):
    pots = one_assemblage(generator, rows, types, 20)
    return pots + generator.poisson(generator.gamma(pots, 3.0))


def percentages(generator, rows, types=20):
    return _to_100(one_assemblage(generator, rows, types)).round(2)


def apportioned(generator, rows, types=20):
    """The share of each type that belongs to one period, for each row's own span."""
    shares = generator.uniform(0.1, 1, types) * generator.uniform(0.3, 1, (rows, 1))
    return one_assemblage(generator, rows, types) * shares


def catalogue(generator, rows, types=None):
    """Sparse, with many types found once, and now and then a very large clump."""
    types = types or 5 * rows // 3
    pots = _finds(generator, _popularity(generator, rows, types) ** 1.9, 18).astype(int)
    cells, spread = np.repeat(np.arange(pots.size), pots.ravel()), generator.uniform(0, 1.5, types)
    sizes = np.round(generator.lognormal(0, spread[cells % types])).clip(1)
    return np.bincount(cells, sizes, pots.size).reshape(pots.shape)


def weak_groups(generator, rows, types=20):
    return counted_groups(generator, rows, types, spread=0.3)
