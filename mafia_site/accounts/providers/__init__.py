"""Signing in with an account held elsewhere: at Discord, or at an OpenID Connect provider."""
