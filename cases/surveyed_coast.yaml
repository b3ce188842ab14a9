# A storm breaks on a bay with a headland, a reef, a sand bar and an island. It takes under a minute
# on a GPU. `undula-post plot surveyed_coast.yaml` draws the set-up without running it.
title: A storm on a surveyed coast

# The bed is invented (make_bay.py writes it), but laid out as a survey is: an ESRI grid of
# elevations in UTM metres. The domain is the file's, and the grid is chosen from the waves.
bathymetry:
  file: bay.asc
  positive: up
  # crs: EPSG:32632    # With the survey's own system, a GIS puts the result in its place.
  water_level: 0.5     # A storm surge

waves: {type: jonswap, hs: 3, tp: 9, from: 270, spread: 15}

# The shore moves, and the sides that the sea crosses are open: neither needs a word here.
boundaries:
  west: {type: generation, flatten: true}

time: {end: 900}

output:
  surface: {every: 30}
  gauges:
    points:
      offshore: [500300, 6200550]
      behind the island: [500950, 6200740]
      surf zone: [501280, 6200520]
  statistics: {start: 240}    # Maps of Hm0 and breaking, once the sea has filled the bay
