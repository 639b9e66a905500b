"""Exercises: worked answers, known mistakes, and the feedback that tells them apart."""
