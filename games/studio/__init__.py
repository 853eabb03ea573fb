"""The setup studio: build, try, balance and share a ruleset in the browser."""
