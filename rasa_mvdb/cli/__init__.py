"""The rasa-mvdb command."""
