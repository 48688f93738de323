"""Builds and measures the safety screen."""
