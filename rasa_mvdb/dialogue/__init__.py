"""Which response or handoff a message gets, as plain functions."""
