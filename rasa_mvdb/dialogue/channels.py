"""What Rasa's own channels can and cannot carry."""

REPLY_ONLY = ("rest", "cmdline")
"""These reach the patient only in answer to a message."""

NO_PAYLOAD = (
    "botframework",
    "facebook",
    "hangouts",
    "mattermost",
    "rocketchat",
    "slack",
    "telegram",
    "twilio",
    "twilio_voice",
    "webexteams",
)
"""These take a custom message as a call to their own service, and fail on ours or drop it."""
