"""Martingales, and learning round by round."""
