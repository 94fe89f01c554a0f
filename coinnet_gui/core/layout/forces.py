"""The inner loops of the force-directed layout. Positions are float32 arrays of shape (2, nodes).

Repulsion is Barnes-Hut. Nodes are ordered along a Hilbert curve, so that any run of them is
compact, and runs of LEAF nodes are the leaves of a binary tree. Each leaf gathers its sources once
(far cells as one mass, near ones node by node), and its nodes sum over them in vector lanes.
"""

import math

import numpy as np

from ..arrays import Floats, Ints
from ..jit import REORDERED, helper, kernel

LEAF = 16
# Up to this many nodes every pair repels exactly.
EXACT_NODES = 256
# A cell counts as one mass when its radius is less than this share of its distance.
OPENING = 0.7
CURVE_BITS = 12
# Gravity is stronger up and down, since pages and screens are wider than they are tall.
UPRIGHT_GRAVITY = 1.6


@kernel()
def hilbert_keys(xy: Floats, starts: Ints, keys: Ints) -> None:
    """Keys that sort nodes by component, and within it along a Hilbert curve."""
    top = (1 << CURVE_BITS) - 1
    for component in range(len(starts) - 1):
        begin, end = starts[component], starts[component + 1]
        left = bottom = np.inf
        side = 1e-9
        for node in range(begin, end):
            left, bottom = min(left, xy[0, node]), min(bottom, xy[1, node])
        for node in range(begin, end):
            side = max(side, xy[0, node] - left, xy[1, node] - bottom)
        for node in range(begin, end):
            x, y = int((xy[0, node] - left) / side * top), int((xy[1, node] - bottom) / side * top)
            key = component
            for bit in range(CURVE_BITS - 1, -1, -1):
                right, up = (x >> bit) & 1, (y >> bit) & 1
                key = 4 * key + ((3 * right) ^ up)
                # Turn the quadrant, without branches: they would be mispredicted half the time.
                mirror = top * (right & (1 - up))
                swap = (x ^ y) * (1 - up)
                x, y = x ^ mirror ^ swap, y ^ mirror ^ swap
            keys[node] = key


@helper(REORDERED)
def _build_tree(xs: Floats, ys: Floats, leaves: int, tree: Floats) -> None:
    """Fill `tree[cell]` with x, y, mass and radius. Cell c's children are 2c and 2c + 1."""
    for cell in range(2 * leaves - 1, 0, -1):
        x = y = mass = radius = 0.0
        if cell >= leaves:
            begin = (cell - leaves) * LEAF
            end = min(begin + LEAF, len(xs))
            for node in range(begin, end):
                x, y, mass = x + xs[node], y + ys[node], mass + 1
            x, y = x / max(mass, 1.0), y / max(mass, 1.0)
            for node in range(begin, end):
                radius = max(radius, (xs[node] - x) ** 2 + (ys[node] - y) ** 2)
            radius = math.sqrt(radius)
        else:
            for child in range(2 * cell, 2 * cell + 2):
                weight = tree[child, 2]
                x, y, mass = x + weight * tree[child, 0], y + weight * tree[child, 1], mass + weight
            x, y = x / max(mass, 1.0), y / max(mass, 1.0)
            for child in range(2 * cell, 2 * cell + 2):
                if tree[child, 2]:
                    apart = math.sqrt((tree[child, 0] - x) ** 2 + (tree[child, 1] - y) ** 2)
                    radius = max(radius, apart + tree[child, 3])
        tree[cell, 0], tree[cell, 1], tree[cell, 2], tree[cell, 3] = x, y, mass, radius


@helper(REORDERED)
def _gather(
    xs: Floats, ys: Floats, leaves: int, tree: Floats, leaf: int, gap: float, sources: Floats
) -> int:
    """List the x, y and mass of all that acts on a leaf's nodes, and return how many there are."""
    x, y, reach = tree[leaf, 0], tree[leaf, 1], tree[leaf, 3] * 0.75 + gap
    opening = OPENING if len(xs) > EXACT_NODES else 1e-9
    count, cell = 0, 1
    while cell:
        apart = (tree[cell, 0] - x) ** 2 + (tree[cell, 1] - y) ** 2
        if not tree[cell, 2]:
            pass
        elif apart > (tree[cell, 3] / opening + reach) ** 2:
            for part in range(3):
                sources[part, count] = tree[cell, part]
            count += 1
        elif cell < leaves:
            cell *= 2
            continue
        else:
            begin = (cell - leaves) * LEAF
            for node in range(begin, min(begin + LEAF, len(xs))):
                sources[0, count], sources[1, count], sources[2, count] = xs[node], ys[node], 1.0
                count += 1
        while cell & 1:
            cell >>= 1
        cell += cell > 0
    # Massless sources fill up the last vector, since a scalar remainder is slow.
    while count % 32:
        sources[0, count] = sources[1, count] = sources[2, count] = 0.0
        count += 1
    return count


@kernel(REORDERED)
def repel(
    ordered: Floats,
    order: Ints,
    starts: Ints,
    gap: float,
    tree: Floats,
    sources: Floats,
    out: Floats,
) -> None:
    """Write each node's push and stiffness to `out[node]`. `ordered` is `xy[:, order]`.

    With `gap` 0 the push is Fruchterman and Reingold's 1 / d. Otherwise it is the move that parts
    nodes closer than `gap`.
    """
    zero, one, tiny, width = np.float32(0), np.float32(1), np.float32(1e-7), np.float32(gap)
    their_x, their_y, mass = sources[0], sources[1], sources[2]
    for component in range(len(starts) - 1):
        first, last = starts[component], starts[component + 1]
        xs, ys = ordered[0][first:last], ordered[1][first:last]
        leaves = 1
        while leaves * LEAF < len(xs):
            leaves *= 2
        _build_tree(xs, ys, leaves, tree)
        for begin in range(0, len(xs), LEAF):
            count = _gather(xs, ys, leaves, tree, leaves + begin // LEAF, gap, sources)
            for place in range(begin, min(begin + LEAF, len(xs))):
                x, y = xs[place], ys[place]
                push_x = push_y = stiffness = zero
                if gap:
                    for j in range(count):
                        dx, dy = x - their_x[j], y - their_y[j]
                        overlap = max(width / np.sqrt(dx * dx + dy * dy + tiny) - one, zero)
                        push_x += dx * overlap * min(mass[j], one)
                        push_y += dy * overlap * min(mass[j], one)
                else:
                    for j in range(count):
                        dx, dy = x - their_x[j], y - their_y[j]
                        squared = dx * dx + dy * dy
                        push = mass[j] / (squared + tiny) if squared > zero else zero
                        push_x += dx * push
                        push_y += dy * push
                        stiffness += push
                node = order[first + place]
                out[node, 0], out[node, 1], out[node, 2] = push_x, push_y, stiffness


@kernel(REORDERED)
def attract_and_move(
    xy: Floats,
    link_starts: Ints,
    neighbours: Ints,
    weights: Floats,
    pushes: Floats,
    velocity: Floats,
    reach: Floats,
    gravity: Floats,
    momentum: float,
) -> None:
    """Add each link's pull, weight × d², and gravity; move every node, by `reach[node]` at most.

    The step is the force over the node's stiffness, so that hubs and leaves settle equally fast.
    """
    xs, ys = xy[0], xy[1]
    for node in range(len(xs)):
        begin, end = link_starts[node], link_starts[node + 1]
        others, strengths = neighbours[begin:end], weights[begin:end]
        x, y = xs[node], ys[node]
        pull_x = pull_y = stiffness = np.float32(0)
        for link in range(len(others)):
            other = np.uint32(others[link])
            dx, dy = xs[other] - x, ys[other] - y
            pull = strengths[link] * np.sqrt(dx * dx + dy * dy)
            pull_x += dx * pull
            pull_y += dy * pull
            stiffness += pull
        pull_x, pull_y = pull_x - gravity[node] * x, pull_y - UPRIGHT_GRAVITY * gravity[node] * y
        give = 1 / (2 * stiffness + gravity[node] + 0.5 * pushes[node, 2] + 1e-6)
        step_x = momentum * velocity[0, node] + give * (pull_x + pushes[node, 0])
        step_y = momentum * velocity[1, node] + give * (pull_y + pushes[node, 1])
        limit = min(1.0, reach[node] / (math.sqrt(step_x**2 + step_y**2) + 1e-12))
        velocity[0, node], velocity[1, node] = step_x * limit, step_y * limit
    for node in range(len(xs)):
        xs[node] += velocity[0, node]
        ys[node] += velocity[1, node]


@kernel()
def hops_from(start: int, link_starts: Ints, neighbours: Ints, queue: Ints, hops: Floats) -> None:
    """Breadth-first search. `hops` must come in as −1 for the nodes of `start`'s component."""
    queue[0], hops[start] = start, 0
    head, tail = 0, 1
    while head < tail:
        node = queue[head]
        head += 1
        for other in neighbours[link_starts[node] : link_starts[node + 1]]:
            if hops[other] < 0:
                hops[other] = hops[node] + 1
                queue[tail] = other
                tail += 1
