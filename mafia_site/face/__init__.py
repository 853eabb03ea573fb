"""The site's own name, logo, accent, welcome, links and rules. It knows nothing of games."""
