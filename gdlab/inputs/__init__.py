"""What comes in: the checks on what users pass, and the files that come with the lab."""
