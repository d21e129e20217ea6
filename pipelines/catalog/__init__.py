"""What `entity_catalog` is made of: the SQLite file, acronyms and types."""
