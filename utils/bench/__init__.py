"""The benchmarks behind the manual's figures of speed."""
