"""Exercises: making one, breaking it into steps, and marking each."""
