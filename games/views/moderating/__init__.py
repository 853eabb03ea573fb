"""The dashboard. Every view here starts from `access.moderator` or one of its kin."""
