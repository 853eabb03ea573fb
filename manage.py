#!/usr/bin/env python
"""The `mafia-site` command, under the name that Django programmers expect."""

from mafia_site.cli import main

if __name__ == "__main__":
    main()
