"""English: its words, their forms, and how clauses are made of them. It knows no graph."""
