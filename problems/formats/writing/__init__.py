"""Write entries in each of the formats that are read."""
