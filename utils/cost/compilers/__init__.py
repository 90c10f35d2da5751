"""One module for each GPU compiler: how to run it with no GPU, and how to read what it prints."""
