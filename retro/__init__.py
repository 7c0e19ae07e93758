"""What the past of a diagram can have been."""
