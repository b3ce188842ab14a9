"""The nodes of an axis, whose spacing may vary."""

import math

import numpy as np

from undula._series import Floats


def is_even(nodes: Floats) -> bool:
    gaps = np.diff(nodes)
    # Places on a map are large, and round their differences.
    return gaps.size == 0 or bool(np.ptp(gaps) <= 1e-6 * gaps.max() + 1e-15 * np.abs(nodes).max())


def cell_widths(nodes: Floats, is_periodic: bool) -> Floats:
    """The metres that belong to each node. A flume's one y stands for a metre."""
    if nodes.size == 1:
        return np.ones(1)
    widths = np.abs(np.gradient(nodes.astype(np.float64)))
    widths[[0, -1]] *= 1 if is_periodic else 0.5
    return np.asarray(widths)


def even_nodes(nodes: Floats, most: int) -> Floats:
    """Nodes between the same ends at the finest spacing, or `most` if that takes more."""
    if is_even(nodes):
        return nodes
    count = math.ceil(np.ptp(nodes) / np.diff(nodes).min()) + 1
    return np.linspace(nodes[0], nodes[-1], min(count, max(most, nodes.size)))


def evened(values: Floats, y: Floats, x: Floats, most: int) -> Floats:
    """A map at the `even_nodes` of its axes: by straight lines, or beside NaN from the nearest."""
    for axis, nodes in enumerate((y, x)):
        if is_even(nodes):
            continue
        places = np.interp(even_nodes(nodes, most), nodes, np.arange(nodes.size))
        first = np.minimum(places.astype(np.intp), nodes.size - 2)
        share = np.expand_dims(places - first, 1 - axis).astype(values.dtype)
        below, above = (values.take(first + n, axis) for n in (0, 1))
        line = below + share * (above - below)
        values = np.where(np.isnan(line), np.where(share < 0.5, below, above), line)
    return values
