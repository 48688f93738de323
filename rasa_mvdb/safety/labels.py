"""What the screen can say, in the order of its outputs."""

SELF_HARM = "self_harm"
CATEGORIES = (
    SELF_HARM,
    "chest",
    "breathing",
    "collapse",
    "stroke",
    "bleeding",
    "poisoning",
    "allergy",
    "injury",
    "infant",
    "pregnancy",
    "diabetes",
    "abuse",
    "emergency",
)

# What a patient may say once they have been told to seek help.
NONE, FAREWELL, PLEA, MISTAKE = REPLY_KINDS = ("none", "farewell", "plea", "mistake")
