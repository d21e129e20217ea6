"""`factscribe check`: whether any text says its triples, and no other names or numbers."""
