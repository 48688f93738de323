"""Notices emergencies in what patients write."""
