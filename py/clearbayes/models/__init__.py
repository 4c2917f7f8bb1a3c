"""The event models, one in each file. Each says how to count, how to smooth and how to score.

To learn the method, read `multinomial` and `posterior` first, and then any other model.
"""
