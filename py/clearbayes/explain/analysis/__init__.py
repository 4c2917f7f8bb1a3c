"""Views of many rows at once: held-out scores, mistakes, curves and predictions."""
