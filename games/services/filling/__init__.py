"""The queue of coming games, calls for players, and running a game again."""
