"""The five Rasa classes: config, storage and Message plumbing only."""
