"""Training a generator from Parquet, with no Dagster, Beam or spaCy."""
