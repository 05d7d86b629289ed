"""Bousquet and Zhivotovskiy's results as printed, for a class of VC dimension d."""
