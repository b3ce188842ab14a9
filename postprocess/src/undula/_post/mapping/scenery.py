"""The colours of water, sand, rock and grass in the sun, for the shaded picture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
from matplotlib.colors import to_rgb

from undula._series import Floats

_DEEP, _SKY, _FOAM = "#0c4674", "#b9dcf2", "#fbfdfd"
_SAND, _WET_SAND, _ROCK, _CONCRETE = "#f0dfb4", "#c9ae7c", "#9a8c7b", "#b9b8b2"
_GRASS, _HEATH, _EARTH = "#9aa863", "#587a48", "#b99a6b"
_CLARITY = np.array([0.5, 2.3, 2.9])
"""The depths, in wave heights, over which the bed's red, green and blue fade."""

_SUN = np.array([-0.68, -0.3, 0.67])  # to the left of the eye, and a little behind it


def ramp(values: Floats, low: float, high: float) -> Floats:
    """From 0 at `low` to 1 at `high`, with no kink at either."""
    share = np.clip((values - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _mix(first: Floats | str, second: Floats | str, share: Floats) -> Floats:
    a, b = (np.array(to_rgb(one)) if isinstance(one, str) else one for one in (first, second))
    return np.asarray(a + share[..., None] * (b - a))


@dataclass(frozen=True)
class Scene:
    """Maps on an even lattice, by y and x. Levels and lengths are in metres."""

    bed: Floats
    surface: Floats  # under the bed where that is dry
    is_near_water: np.ndarray
    is_solid: np.ndarray
    wetted: Floats  # from 0 to 1, where the swash has been
    foam: Floats  # from 0 to 1
    spacing: tuple[float, float]
    waves: float  # their height
    stretch: float  # of heights

    @cached_property
    def _water(self) -> Floats:
        """Its thickness."""
        return np.where(self.is_near_water, self.surface - self.bed, 0).clip(0)

    def top(self) -> Floats:
        """The level of what is seen. The result does not know a structure's, so it is above all."""
        return np.where(
            self.is_solid, np.maximum(self.bed, 1.5 * self.waves), self.bed + self._water
        )

    def colours(self) -> Floats:
        top = self.top()
        seen = _mix(self._land(), self._sea(), ramp(self._water, 0, 0.015 * self.waves))
        is_wall = self.is_solid & ~scipy.ndimage.binary_erosion(self.is_solid, border_value=1)
        concrete = np.array(to_rgb(_CONCRETE)) * np.where(is_wall, 0.6, 1)[..., None]
        seen = np.where(self.is_solid[..., None], concrete, seen)
        return np.asarray(seen * (1 - 0.3 * self._shadow(top))[..., None])

    def face(self, levels: Floats) -> Floats:
        """The colours at these levels of the cut along the near side."""
        bed, top = self.bed[0], self.top()[0]
        pixel = self.spacing[1] / self.stretch
        sea = _mix("#3fa9c4", "#0a2f57", 1 - np.exp(-(top - levels).clip(0) / (5 * self.waves)))
        sea = _mix(sea, _SKY, 0.8 * ramp(levels - top, -3.5 * pixel, -pixel))
        sea = _mix(sea, _CONCRETE, self.is_solid[0] * np.ones_like(levels))
        ground = _mix(_EARTH, "#7d6547", 1 - np.exp(-(bed - levels).clip(0) / (70 * pixel)))
        ground = _mix(ground, _SAND, 0.7 * ramp(levels - bed, -5 * pixel, 0))
        return _mix(ground, sea, ramp(levels - bed, -pixel, pixel) * (top > bed))

    def _normal(self, level: Floats, stretch: float) -> Floats:
        along_y, along_x = np.gradient(level * stretch, *self.spacing)
        normal = np.dstack([-along_x, -along_y, np.ones_like(level)])
        return np.asarray(normal / np.linalg.norm(normal, axis=2, keepdims=True))

    def _grain(self, pixels: float, seed: int) -> Floats:
        """Noise with a deviation of about 1, in patches of this size. It is the same each time."""
        shape, size = np.array(self.bed.shape), pixels * self.bed.shape[1] / 1440
        coarse = np.random.default_rng(seed).normal(size=(shape / size).astype(int) + 2)
        fine = scipy.ndimage.zoom(coarse, shape / coarse.shape, order=1)
        return np.asarray(1.8 * scipy.ndimage.gaussian_filter(fine, size / 3))

    def _land(self) -> Floats:
        patches, grain = self._grain(34, 1), self._grain(9, 2) + 0.5 * self._grain(3.5, 3)
        height, slope = self.bed / self.waves, np.hypot(*np.gradient(self.bed, *self.spacing))
        green = ramp(height + 0.2 * patches + 0.15 * grain, 1.7, 2.3) * (1 - self.wetted)
        green *= ramp(self.bed, 1, 2)  # Nothing grows in a laboratory.
        rock = ramp(slope * (1 + 0.15 * grain), 0.36, 0.56)
        plants = _mix(_GRASS, _HEATH, ramp(0.1 * height + 0.3 * patches + 0.15 * grain, 0.2, 1.4))
        colours = _mix(_mix(_mix(_SAND, _WET_SAND, self.wetted), plants, green), _ROCK, rock)
        rough = self.bed + self.spacing[1] * grain * (0.12 * green + 1.1 * rock) / 1.5
        sun = (self._normal(rough, 1.5) @ _SUN).clip(0) / _SUN[2]
        return np.asarray(colours * (0.42 + 0.56 * sun)[..., None])

    def _sea(self) -> Floats:
        bed = _mix(_SAND, _WET_SAND, ramp(self.bed, -0.6 * self.waves, 0))
        fading = np.exp(-self._water[..., None] / (self.waves * _CLARITY))
        deep = np.array(to_rgb(_DEEP))
        colours = deep + fading * (bed - deep)
        ripples = self._grain(4.5, 6) * self.spacing[1] * 0.1 * ramp(self._water, 0, self.waves)
        normal = self._normal(self.surface * self._gain() + ripples, 1)
        sun = (normal @ _SUN).clip(0) / _SUN[2]
        lift = np.tanh(self.surface / self.waves) * ramp(self._water, 0, self.waves)
        colours = colours * (0.3 + 0.7 * sun + 0.3 * lift)[..., None]
        colours = _mix(colours, _SKY, 0.04 + 0.38 * ramp(sun, 1.0, 1.5))
        return _mix(
            colours, np.array(to_rgb(_FOAM)) * (0.94 + 0.06 * sun)[..., None], self._froth()
        )

    def _gain(self) -> float:
        """The factor on the sea's slopes that gives its shading the same contrast in any sea."""
        slopes = np.hypot(*np.gradient(self.surface, *self.spacing))[self._water > self.waves]
        return 0.6 / max(float(np.quantile(slopes, 0.95)), 1e-9) if slopes.size else 1.0

    def _froth(self) -> Floats:
        """The share of the water that foam covers: all on a breaker, and then as lace."""
        lace = 1 - np.minimum(np.abs(self._grain(7, 4) + 0.6 * self._grain(3, 5)), 1.6) / 1.6
        edge = ramp(self._water, 0.07 * self.waves, 0.01 * self.waves) * self.foam.any()
        foam = np.maximum(self.foam, 0.6 * edge)
        return np.asarray(ramp(foam * (0.75 + 0.9 * lace), 0.08, 0.95))

    def _shadow(self, top: Floats) -> Floats:
        """From 0 to 1, as cast along x by a low sun."""
        x = np.arange(top.shape[1]) * self.spacing[1]
        ray = top * self.stretch + 0.75 * x
        under = np.maximum.accumulate(ray, axis=1) - ray
        return np.asarray(scipy.ndimage.gaussian_filter(ramp(under, 0, 3 * self.spacing[1]), 1.5))
