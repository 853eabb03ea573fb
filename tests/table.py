"""Fixtures that seat a small, named cast at a game."""
