"""The detection benchmark: `python -m training.detection DATA`."""
