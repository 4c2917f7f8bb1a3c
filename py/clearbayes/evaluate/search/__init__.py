"""The search for better options: words and their model, then numbers, then which columns to keep."""
