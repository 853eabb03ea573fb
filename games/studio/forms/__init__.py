"""Forms drawn from the shape of the setup format."""
