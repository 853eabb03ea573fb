"""Ratings, seasons and the leaderboard, worked out from finished games."""
