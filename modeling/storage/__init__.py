"""Files, Parquet tables and asset versions."""
