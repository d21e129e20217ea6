"""TransR embeddings of the word-entity graph."""
