"""Naive Bayes with every step on view."""
