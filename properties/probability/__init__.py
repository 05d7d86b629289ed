"""Properties of the inequalities of probability."""
