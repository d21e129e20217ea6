"""Files, Parquet tables, locks and asset versions."""
