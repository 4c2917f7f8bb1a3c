"""Sufficient statistics: all that a model keeps of its rows. Each kind adds, and has its own JSON."""
