"""Quicker routes to the numbers that the models' own code gives.

`routes` chooses among them. A model that has no quicker route is served by its own code.
"""
