"""A run of gradient descent as a learner calls it and reads it."""
