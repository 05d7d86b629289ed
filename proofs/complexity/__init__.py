"""Sums of random signs, symmetrisation and Rademacher averages."""
