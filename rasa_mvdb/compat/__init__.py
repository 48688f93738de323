"""Where a library's current interface differs from the one that Rasa 3.6 pins.

No other code asks for a library's version. Each module gives one interface on both.
"""
