"""Results as people read them. Views never search."""
