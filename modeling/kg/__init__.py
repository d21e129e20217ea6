"""Graphs, what is known of predicates and classes, and the readers of users' files."""
