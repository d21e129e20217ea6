"""Graphs, their names and literals, and the readers of users' files."""
