# Regular waves on a cylinder. The basin is symmetric about y = 0, so half of it is run.
title: Chen's cylinder

density: 1000
domain: {x: [-6, 6], y: [0, 1.5]}
bathymetry: {depth: 0.505}

structures:
  - {name: cylinder, circle: {center: [0, 0], radius: 0.125}}

waves: {type: stream_function, height: 0.07, period: 1.22}

boundaries:
  west: generation
  east: absorption

time: {end: 20}

output:
  loads: {bodies: [cylinder]}
