"""How long bans last. `standing` is what bans a member and lifts a ban."""
