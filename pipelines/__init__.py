"""Beam jobs: dumps in, Parquet out."""
