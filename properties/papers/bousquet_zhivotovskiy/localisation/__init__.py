"""Appendix A's second proof of Lemma 4.1, by localising the star hull."""
