"""NaiveBayes: a prior, and one event model for each group of columns."""
