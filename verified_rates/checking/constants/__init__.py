"""The best value of a named constant, as far as counterexamples show it."""
