"""Results with a whole volume of linear waves, written without the program."""

from dataclasses import dataclass

import numpy as np
import xarray as xr

from synthetic import stored_case

GRAVITY, STEP = 9.81, 0.05
SIGMA = np.sin(np.linspace(0, np.pi / 2, 9))


@dataclass
class Waves:
    """A sum of plane waves in 1 m of water. The potential is harmonic over any bed."""

    vectors: tuple = ((1.0, 0.0),)
    amplitude: float = 0.05

    def __call__(self, name, t, x, y, z=0):
        """`eta`, `phi`, `u`, `v` or `w`, or a gradient such as `u_z`."""
        field, _, by = name.partition("_")
        by += {"u": "x", "v": "y", "w": "z"}.get(field, "")
        total = 0
        for kx, ky in self.vectors:
            k = np.hypot(kx, ky)
            omega = np.sqrt(GRAVITY * k * np.tanh(k))
            wave = self.amplitude * np.exp(1j * (kx * x + ky * y - omega * t))
            wave = wave * (1j * kx) ** by.count("x") * (1j * ky) ** by.count("y")
            if field != "eta":
                shape = (np.sinh if by.count("z") % 2 else np.cosh)(k * (z + 1)) / np.cosh(k)
                wave = -1j * GRAVITY / omega * wave * shape * k ** by.count("z")
            total = total + wave.real
        return total


def write_flow(path, waves, x, y=(0,), *, steps=(0, 2, 4), case=None, **more):
    """`more`: `depth`(x, y), `uplift`(t, x, y), `region` as slices, `corner`, `status`."""
    x, y, time = np.asarray(x, float), np.asarray(y, float), STEP * np.array(steps)
    t, sigma, along = time[:, None, None, None], SIGMA[:, None, None], (x, y[:, None])
    depth = more.get("depth", lambda x, y: 1)(*along) + np.zeros((y.size, x.size))
    eta = waves("eta", t, *along) + 0 * depth
    uplift = more.get("uplift", lambda t, x, y: 0)(t, *along) + 0 * eta
    z = sigma * (depth - uplift + eta) - depth + uplift
    flow = {name: waves(name, t, *along, z) for name in ("phi", "u", "v", "w")}
    case = {"time": {"step": STEP, "end": float(time[-1])}} | (case or {})
    turn = np.exp(1j * np.radians(case.get("domain", {}).get("rotation", 0)))
    velocity = (flow["u"] + 1j * flow["v"]) * turn + complex(*case.get("current", [0]))
    flow |= {"u": velocity.real, "v": velocity.imag, "pressure": -1025 * GRAVITY * z}
    maps = {"eta": eta} | ({"uplift": uplift} if "uplift" in more else {})
    east, north = more.get("corner", (0, 0))
    plan = xr.Dataset(
        {name: (("time", "y", "x"), values[:, 0], {"units": "m"}) for name, values in maps.items()},
        {"time": time, "x": x + east, "y": y + north},
    ).assign(depth=(("y", "x"), depth, {"units": "m"}))
    header = {"format_version": 1, "undula_version": "0", "device": "cpu", "title": "Test"}
    header |= {"status": more.get("status", "complete"), "case": stored_case(case, y.size == 1)}
    surface = plan.assign(phi=(("time", "y", "x"), flow["phi"][:, -1])).assign_attrs(header)
    surface.to_netcdf(path, engine="h5netcdf")
    volume = plan.assign({name: (("time", "sigma", "y", "x"), f) for name, f in flow.items()})
    add_group(path, "volume", volume.assign_coords(sigma=SIGMA).isel(more.get("region", {})))
    return path


def add_group(path, name, group):
    group.to_netcdf(path, mode="a", group=name, engine="h5netcdf")
