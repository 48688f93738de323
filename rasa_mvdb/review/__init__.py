"""Has a person label live messages, so that the bot learns from them and is measured on them."""
