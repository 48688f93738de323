"""Speed beside Rasa's own pipelines, and growth with size."""
