"""Five adapters that give the fitted model the parameters and attributes of scikit-learn's estimators."""
