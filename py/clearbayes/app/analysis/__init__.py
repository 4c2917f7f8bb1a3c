"""The long work behind Evaluate, Tune and Label, and the files that it reads."""
