"""Theorem 2.1, and the steps that its finite and VC forms share."""
