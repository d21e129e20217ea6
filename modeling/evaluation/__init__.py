"""Scores under the official WebNLG protocol, measures of faithfulness, and the report."""
