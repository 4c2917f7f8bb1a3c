"""Event models on arrays: count, smooth, score.

To learn the method, read `counts`, `likelihood`, `multinomial` and `posterior`, then any other model.
`fast` holds the speed tricks, and `arrays` the estimators with scikit-learn's interface.
"""
