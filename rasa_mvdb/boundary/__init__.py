"""Boundaries around intents: fitted, calibrated and scored on plain arrays."""
