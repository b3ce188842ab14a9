# Waves of 8 s are 70.9 m long in still water 10 m deep. Against 1.5 m/s they keep their period at
# a fixed point, and shorten to 55.0 m. Try --set current=1.5, or -4, which blocks them.
title: Waves against a current

domain: {x: [0, 700]}
bathymetry: {depth: 10}

current: [-1.5, 0]                # m/s; the sides that it crosses must be zones, or periodic

waves: {type: stream_function, height: 0.5, period: 8}

boundaries:
  west: generation
  east: absorption

time: {end: 300}

output:
  surface: {start: 260, every: 0.4}
  kinematics:
    points: {mid_depth: [350, -5]}   # u includes the current
