"""A game's theme: its opening post, stories and characters."""
