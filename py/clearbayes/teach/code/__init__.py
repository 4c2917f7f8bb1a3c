"""The model as code: its source, and scripts that give the same numbers."""
