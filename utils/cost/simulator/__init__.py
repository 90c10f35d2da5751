"""Runs a GPU compiler's assembly on the host, to find the path that arguments take and the results they give."""
