"""The ℓ_q loss, and the steps of Lemmas 4.1, 4.2 and 4.5."""
