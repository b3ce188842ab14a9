"""Measured amplitudes of harmonics, from a table."""

from pathlib import Path

from undula._post.measured_table import UNSTATED, Layout, MeasuredTable

Measurements = dict[int, list[tuple[float, float]]]
"""For each harmonic, its positions and amplitudes in metres."""


def read_measurements(path: Path, axis: str = "x", layout: Layout = UNSTATED) -> Measurements:
    """Read the columns harmonic, x_m (y_m for a line along y) and amplitude_m."""
    table = MeasuredTable(path, layout)
    orders = table.numbers("harmonic")
    positions, amplitudes = table.metres(axis), table.metres("amplitude")
    table.require((orders >= 1) & (orders % 1 == 0), "the harmonic must be a whole number from 1")
    table.require(
        amplitudes >= 0, "the amplitude cannot be negative. If it marks a gap, remove the row"
    )
    table.tell_reading()
    measurements: Measurements = {}
    for order, position, amplitude in zip(orders, positions, amplitudes, strict=True):
        measurements.setdefault(int(order), []).append((float(position), float(amplitude)))
    return measurements
