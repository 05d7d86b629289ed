"""Bartlett and Lugosi's inequality for uniform deviations of sample averages."""
