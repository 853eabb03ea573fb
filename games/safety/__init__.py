"""Complaints to the site's administrators, and their warnings. The pages say "report"."""
