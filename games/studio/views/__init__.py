"""Each view finds the draft, calls a form or a service, and renders."""
