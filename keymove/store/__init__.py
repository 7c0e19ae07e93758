"""Results that outlast a run."""
