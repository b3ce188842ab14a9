undula_layer(processes PUBLIC undula_stepping)
