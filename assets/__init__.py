"""The asset graph, and its Dagster assets and checks."""
