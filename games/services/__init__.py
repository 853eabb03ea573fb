"""Writes. Each is one transaction, under the lock of the game that it changes."""
