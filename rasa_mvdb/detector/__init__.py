"""Graph, network and boundary put together, with no need of Rasa."""
