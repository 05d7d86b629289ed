"""Properties of the claims of Bartlett and Lugosi."""
