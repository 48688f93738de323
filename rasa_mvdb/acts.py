"""What a message does, whatever it is about. Archives store these by their place in `ACTS`."""

REQUEST, PROBLEM, FOLLOW_UP = "request", "problem", "follow_up"
THING, TIME, NAME, NUMBER = "thing", "time", "name", "number"
YES, NO, STOP, DECLINE, KEEP = "yes", "no", "stop", "decline", "keep"
CORRECTION, COMPLAINT, COURTESY, WAIT = "correction", "complaint", "courtesy", "wait"
UNCLEAR = "unclear"

VALUES = (THING, TIME, NAME, NUMBER)
CONTENT = (REQUEST, PROBLEM, FOLLOW_UP, *VALUES)
"""People put one and the same question in any of these ways."""
ACTS = (*CONTENT, YES, NO, STOP, DECLINE, KEEP, CORRECTION, COMPLAINT, COURTESY, WAIT)
