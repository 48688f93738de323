"""What serves a network. None of it imports torch."""
