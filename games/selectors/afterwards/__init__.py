"""What a finished game shows: its story, its dice, its exports and its scores."""
