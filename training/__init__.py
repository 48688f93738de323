"""Benchmarks. Each takes the folder of public data as an argument."""
