"""From cells to arrays: the schema that says how each column is read, and an encoder for each kind."""
