# Waves break on a sand bar and push water over it, which returns to sea through a channel as a
# rip current. The maps u_mean and v_mean of the statistics show it.
title: A rip current on a barred beach

# The beach repeats every 64 m along the shore. The grid and the step are chosen from the waves.
domain: {x: [-40, 150], y: [-32, 32]}

bathymetry:
  # A slope of 1:20 from 6 m of water, with its still shoreline at x = 125 m. The bar at x = 85 m
  # is 1 m high, and the channel cuts it at y = 0.
  depth: >-
    min(6, (125 - x)/20) - exp(-((x - 85)/10)^2)*(1 - exp(-(y/9)^2))

waves: {type: jonswap, hs: 1.4, tp: 7}

boundaries:
  west: {type: generation, width: 45}
  south: periodic

time: {end: 420}

output:
  surface: {start: 390, every: 0.5}
  gauges:
    points:
      bar: [85, 25]
      channel: [85, 0]
  statistics: {start: 120}    # The current has two minutes to grow
