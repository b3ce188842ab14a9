# Regular waves focus over a semicircular shoal and shed higher harmonics, as in R. W. Whalin's
# experiment (US Army Waterways Experiment Station, 1971) with a period of 2 s.
title: Whalin's shoal

# The tank is 6.096 m wide and symmetric, so half of it is enough: y = 3.048 m is its centre line.
domain: {x: [-6, 34], y: [0, 3.048]}
grid: {nx: 481, ny: 19}

bathymetry:
  # From 0.4572 m up a slope of 1:25, with semicircular contours, to 0.1524 m.
  depth: max(0.1524, min(0.4572, 0.4572 + (10.67 - sqrt(max(0, y*(6.096-y))) - x)/25))

waves: {type: stream_function, height: 0.015, period: 2, ramp: 4}

# The sides that are not named are walls. Zones lie inside the domain.
boundaries:
  west: {type: generation, width: 7}
  east: {type: absorption, width: 7}

time: {end: 50, step: 0.025}

output:
  surface: {every: 0.1}
  gauges:
    points:
      incident: [4, 3.048]
      slope: [12, 3.048]
      focus: [20, 3.048]
