"""A bot's examples, their wordings and splits, and the catalogue."""
