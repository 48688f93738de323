"""Measures a trained bot."""
