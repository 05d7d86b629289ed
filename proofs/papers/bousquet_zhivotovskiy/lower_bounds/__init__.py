"""The lower bounds (14), (15) and (19), and those of Table 1."""
