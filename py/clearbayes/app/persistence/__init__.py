"""Documents from outside: links and project files, and the checks on both."""
