"""What `mafia-site serve` is made of."""
