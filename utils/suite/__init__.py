"""What feeds clcspv-ulp its tables, renews the stored results, and writes the page on accuracy."""
