"""The diameter, and the classes that Appendix A derives."""
