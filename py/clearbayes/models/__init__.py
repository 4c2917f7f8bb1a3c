"""Event models on arrays: count, smooth, score."""
