# A reservoir drains through crushed rock. The gate stands 1 cm before it.
title: Lin's porous dam

domain: {x: [0, 0.89]}
grid: {dx: 0.01}
bathymetry: {depth: 0.025}

structures:
  - {x: [0.3, 0.59], crest: 0.5, porosity: 0.49, stone: 0.0159}

initial: {eta: "if(x < 0.295, 0.325, 0)"}

time: {end: 2}

output:
  surface: {every: 0.05}
