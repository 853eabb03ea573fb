"""Forms for what a game tells the world beyond the site."""
