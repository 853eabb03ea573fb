"""The customs of a table: pregames, twilight, wills, side channels, spectators and pairs."""
