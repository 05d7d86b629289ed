"""A note on overshooting means. It exists only as this example."""
