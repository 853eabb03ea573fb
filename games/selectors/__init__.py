"""Reads. Each builds, from what a viewer may know, plain values that are safe in a template."""
