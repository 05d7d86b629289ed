"""Identities between the risks, and the Bayes rule."""
