"""The output files of OceanWave3D, for the scripts that were written to read them."""
