"""Instances of any claim, built from its hypotheses, and strategies for learning problems."""
