"""Measures and explains a bot, its data and its conversations."""
