"""Counting which tokens stand near which, and checking that no held-out text was counted."""
