"""The maths of the lab, in NumPy alone. Nothing here prints or draws."""
