"""The action server's module. Add your own actions beside the handoff."""

from rasa_mvdb.actions import ActionHandoff

__all__ = ["ActionHandoff"]
