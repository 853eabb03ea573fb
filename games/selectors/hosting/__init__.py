"""What the pages before a game's start show: its settings and its sign-ups."""
