"""Bousquet and Zhivotovskiy's fast classification rates without margin assumptions."""
