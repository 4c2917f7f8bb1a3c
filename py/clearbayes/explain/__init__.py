"""Results as views: the working, what a model has learned, its scores, and LaTeX and Markdown."""
