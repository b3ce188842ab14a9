# An earthquake lifts the bed at the foot of a continental slope, and lowers it nearer the land. The
# wave that goes ashore leads with a trough, and steepens on the shelf; the other spreads out to sea.
title: A tsunami from an earthquake under a slope

domain: {x: [-130000, 110000], y: [-90000, 90000]}
grid: {dx: 1000, dy: 1000}

bathymetry:
  depth: 1700 - 1300*tanh((x - 35000)/20000)
  # The bed's rise in metres, at x, y and t. It takes 30 s.
  uplift: >
    (2*exp(-(x/9000)^2) - 0.8*exp(-((x - 14000)/9000)^2)) * exp(-(y/25000)^4)
    * sin(pi/2*min(1, t/30))^2

# With no waves to go by, a zone needs its width: about twice the length of the source.
boundaries:
  west: &open {type: absorption, width: 30000}
  east: *open
  south: *open
  north: *open

time: {end: 450}

output:
  surface: {every: 10}
  gauges:
    points: {deep: [-50000, 0], shelf: [55000, 0]}
  kinematics:
    points: {bed_sensor: [-50000, 0, -2999]}     # pressure, as a tsunami buoy measures it
