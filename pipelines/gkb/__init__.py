"""Aligning infobox facts with the sentences that state them."""
