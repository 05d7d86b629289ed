"""The search that moves towards a failure."""
