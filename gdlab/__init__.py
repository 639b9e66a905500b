"""The implementation behind `lab_utils_multi`, which holds the public names."""
