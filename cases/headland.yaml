# Swell runs in from deep water, bends round a headland, breaks on a reef and a bar, and runs up the
# beach of a bay. It takes some three minutes on one core. These commands make the README's picture:
#
#     undula run headland.yaml -o headland.h5
#     undula-post plot headland.h5 --kind shaded --time 196 --extent 50 1020 0 640 -o coast.png
title: Swell on a headland and its bay

domain: {x: [0, 1050], y: [0, 640]}
grid: {dx: 2.5, dy: 2.5, nz: 7}    # Enough for a picture. For figures in the surf, leave it out.

bathymetry:
  # An invented coast, a line to each part: a bed that rises from 50 m to a beach of 1:28; the bar;
  # a shelf round the headland; and the reef. The next two lines roughen the last three, which are
  # the headland, a rock off its tip and the hills behind the bay.
  depth: >-
    min(50, (770 + 120*exp(-((y - 210)/190)^2) - x)/28 + (max(620 - x, 0)/68)^2)
    - 0.9*exp(-((690 + 100*exp(-((y - 210)/190)^2) - x)/20)^2)*(1 + 0.6*sin(y/24))
    - 6*exp(-((x - 590)/130)^4 - ((y - 450)/100)^2)
    - 6.5*exp(-((x - 590)/50)^2 - ((y - 120)/42)^2)
    - (1 + 0.15*sin(x/19 + 2*sin(y/27)) + 0.1*sin(y/13 + 2*sin(x/31))
    + 0.05*sin(x/7 + y/9 + 3*sin(y/17)))
    * (22*exp(-((x - 830)/235)^8 - ((y - 470 - 14*sin(x/47) - 6*sin(x/13))/(x/17 + 5))^4)
    + 19*exp(-((x - 540)/18)^2 - ((y - 430 - 4*sin(x/7))/15)^2)
    + 20*exp(-((x - 1060)/(150 - 75*exp(-((y - 210)/190)^2) + 10*sin(y/23)))^4))

# A narrow swell, as from a distant storm
waves: {type: jonswap, hs: 2.6, tp: 8, gamma: 10, spread: 6, frequencies: [0.09, 0.19]}

boundaries:
  west: {type: generation, width: 130}
  south: wall    # Open sides would take longer
  north: wall

time: {end: 220}

output:
  surface: {start: 180, every: 0.4}    # Foam trails behind the fronts of the last few seconds
  statistics: {start: 170}             # Foam is drawn only where these have breakers
