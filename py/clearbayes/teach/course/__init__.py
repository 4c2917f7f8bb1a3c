"""Lessons: each file in `teach/lessons/` is replayed on the model, which supplies every number in it.

docs/authoring.md describes the format.
"""
