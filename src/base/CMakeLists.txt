undula_layer(base PUBLIC undula_options)
