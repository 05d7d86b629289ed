"""Divergences, entropy, and the bounds that they give."""
