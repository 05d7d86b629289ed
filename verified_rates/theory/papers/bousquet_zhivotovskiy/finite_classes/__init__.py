"""Bousquet and Zhivotovskiy's results for a class of M functions, in log M."""
