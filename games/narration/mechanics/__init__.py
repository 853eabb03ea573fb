"""A setup's mechanics in sentences, for role cards and the rules page."""
