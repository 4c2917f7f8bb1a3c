"""The fitted model, and `NaiveBayes`, which fits it to text and tables."""
