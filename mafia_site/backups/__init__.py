"""A whole site in one file, which fits either database and every later version."""
