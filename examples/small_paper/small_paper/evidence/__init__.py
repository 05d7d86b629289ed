"""The proofs, properties and witnesses of the note's claims."""
