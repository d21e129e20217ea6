"""Files and Parquet tables, on a disk or in an object store."""
