undula_layer(model PUBLIC undula_walls undula_waves)
