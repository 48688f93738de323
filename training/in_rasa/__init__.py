"""Programs for Rasa's Python. Each takes an archive, reads a JSON list of texts and prints JSON."""
