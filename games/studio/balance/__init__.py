"""How often each team wins a setup when bots play it."""
