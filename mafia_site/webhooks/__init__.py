"""Messages to a chat, in Discord's format. It knows nothing of games."""
