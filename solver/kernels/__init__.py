"""Kernel sources of the searches. Only the kernel builder imports them."""
