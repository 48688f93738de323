"""A small operator desk and chat page for the example bot."""
