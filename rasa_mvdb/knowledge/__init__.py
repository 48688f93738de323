"""The medical expert's view: read a graph, link its entities, learn their vectors."""
