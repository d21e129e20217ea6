"""Decoders, their constraints, and beam search."""
