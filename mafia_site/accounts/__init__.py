"""Members, their profiles and the administration of the site. It knows nothing of games."""
