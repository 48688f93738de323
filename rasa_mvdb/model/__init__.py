"""The network: sentence tree, attention layers, training, and the runtime that serves."""
