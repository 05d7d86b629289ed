"""Proofs of the claims about a class of VC dimension d."""
