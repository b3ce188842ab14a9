"""The grid of a stored case, made finer."""

from undula._post.case import Keys


def finer_grid(stored: Keys, ratio: float) -> Keys:
    """The section `grid` with every spacing divided by `ratio`. `stored` has all its defaults."""
    grid = dict(stored["grid"])
    for count, side in (("nx", "west"), ("ny", "south"), ("nz", "")):
        if count in grid:
            # A periodic axis has no node at its upper end.
            end = int(not side or stored["boundaries"][side]["type"] != "periodic")
            grid[count] = round((grid[count] - end) * ratio) + end
    grid |= _finer_spacings(grid, ratio)
    if "refine" in grid:
        grid["refine"] = [stretch | _finer_spacings(stretch, ratio) for stretch in grid["refine"]]
    return grid


def _finer_spacings(section: Keys, ratio: float) -> Keys:
    return {key: float(section[key]) / ratio for key in ("dx", "dy") if key in section}
