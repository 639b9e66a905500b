"""What the lab says and how it writes numbers, in either language."""
