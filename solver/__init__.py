"""Searches, solution trees and verdicts."""
