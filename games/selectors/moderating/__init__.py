"""What the moderators' dashboard shows."""
