"""The version store: each asset's versions by fingerprint, their locks, and profiles' pointers."""
