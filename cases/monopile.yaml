# Half an hour of a storm on a monopile of 8 m, in 30 m of water. From here to a design moment, and
# to the worst wave in OpenFAST:
#
#   undula run monopile.yaml
#   undula-post stats monopile.h5      # the greatest force and moment, and when they came
#   undula-post plot monopile.h5 --kind loads --kind exceedance
#   undula-post replay monopile.h5 --set 'output.volume={region: {x: [-30, 30]}, every: 0.2}'
#   undula-post export monopile_replay.h5 --format openfast --at 0 -o turbine
#
# One sea gives one largest wave. Add `study: {seeds: 10}` for a design value.
title: A monopile in a storm

domain: {x: [-450, 400]}
bathymetry: {depth: 30}

waves: {type: jonswap, hs: 7, tp: 11}

boundaries:
  west: generation
  east: absorption

time: {end: 1800}

output:
  gauges:
    points:
      pile: [0]
  # The pile is under a twentieth of a wavelength wide, so the waves do not feel it, and Morison's
  # formula holds. For a wider one, make a basin with a named `circle` among its `structures`.
  loads:
    piles:
      monopile: {at: [0], diameter: 8, cm: 2, cd: 0.7}
