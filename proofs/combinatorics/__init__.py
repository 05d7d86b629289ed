"""Counting, shattering and the VC dimension."""
