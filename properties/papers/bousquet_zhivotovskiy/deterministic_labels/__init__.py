"""The learners for deterministic labels: memorising, and ERM over a net."""
