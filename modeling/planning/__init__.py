"""Content planning: the order in which a text names entities, and where its sentences break."""
