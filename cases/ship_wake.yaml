# A ship is a patch of pressure that moves. In deep water its waves fill Kelvin's wedge of 19.5
# degrees to either side, and those behind it are 2 pi U^2 / g long: 23.1 m at 6 m/s.
title: The wake of a ship in deep water

domain: {x: [0, 300], y: [-90, 90]}
grid: {dx: 1, dy: 1}
bathymetry: {depth: 20}

# In pascals: 2000 is a draught of 0.2 m. It starts at x = 20 m, and grows over a few seconds.
pressure: 2000 * exp(-((x - 20 - 6*t)/5)^2 - (y/3)^2) * tanh(t/4)

time: {end: 42}

output:
  surface: {every: 0.5}
  gauges:
    points: {abeam: [120, 30]}
