# The manual lists the variables of this case's result, so it asks for every output.
title: Every output
domain: {x: [0, 60], y: [0, 20], origin: [500000, 6200000], rotation: 1}
grid: {dx: 2, dy: 2, nz: 3}
bathymetry:
  profile: [[500030, 3], [500060, -1]]
  water_level: t/1000
  uplift: t/1000 * exp(-((x - 500030)/10)^2)
coast:
  regions: [{polygon: [[500040, 6200016], [500070, 6200016], [500070, 6200030], [500040, 6200030]], reflection: 1, min_depth: 1}]
structures: [{name: pier, circle: {center: [500025, 6200010], radius: 3}}]
waves: {type: jonswap, hs: 0.05, tp: 4, repeat: 40, order: 1, corrections: 0}
boundaries:
  west: {type: paddle, order: 1}
  south: {type: absorption, width: 4}
time: {end: 1}
output:
  surface: {}
  gauges: {points: [[500010, 6200010]]}
  kinematics: {points: [[500010, 6200010, -1]], columns: [[500010, 6200010]]}
  volume: {}
  statistics: {start: 0}
  runup: {transects: [[[500035, 6200008], [500058, 6200008]]]}
  discharge: {lines: [[[500040, 6200005], [500040, 6200012]]]}
  loads: {bodies: [pier], piles: {pile: {at: [500015, 6200010], diameter: 1}}}
  berths: {quay: [[500030, 6200003], [500038, 6200003], [500038, 6200012], [500030, 6200012]]}
  paddles: {}
