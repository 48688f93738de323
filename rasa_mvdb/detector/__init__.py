"""Fit, predict, save and load: what Rasa, the Python API and the benchmarks all call."""
