"""The host library, which is the C header compiled for each kind of processor."""
