# A random sea passes a breakwater. Each run has its own sea and mound, and a domain and duration to
# suit. This one is typical.
title: Seelig's breakwaters

domain: {x: [-13, 15]}
bathymetry: {depth: 0.6}

structures:
  - {x: [0, 0.4], crest: 0.06, slope: 1.5, porosity: 0.4, stone: 0.111}

waves: {type: jonswap, hs: 0.15, tp: 2.1, repeat: 357}

boundaries:
  west: generation
  east: absorption

time: {end: 357}

output:
  gauges: {points: [2.8, 4, 5.1], start: 42}
  statistics: {start: 42}
