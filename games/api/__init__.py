"""The JSON API, for bots and tools: another way in to the same services and selectors."""
