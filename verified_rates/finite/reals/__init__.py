"""Exact real numbers: rationals, and what roots, exp and log make of them."""
