"""What a problem is, and the files that problems come in."""
