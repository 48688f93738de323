"""Plays whole dialogues through real Rasa: `python -m training.conversations DATA`."""
