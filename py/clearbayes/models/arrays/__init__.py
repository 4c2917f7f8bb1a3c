"""The five estimators on arrays, with the parameters, methods and fitted attributes of scikit-learn's."""
