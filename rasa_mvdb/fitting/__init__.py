"""Examples in, a fitted network out."""
