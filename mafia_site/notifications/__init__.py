"""Notices beyond the site: email and web push. It knows nothing of games."""
