"""Sends requests to a server on this machine, as its pages would, and times the replies."""
