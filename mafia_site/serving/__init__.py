"""What `mafia-site serve` and `mafia-site run` are made of."""
