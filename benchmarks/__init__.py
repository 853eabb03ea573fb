"""Each module here measures one thing, and prints it when run with `python -m`."""
