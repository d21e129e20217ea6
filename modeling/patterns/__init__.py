"""Text from plain sentence patterns: a model that needs no training, and the fallback."""
