"""The doors: Dagster's definitions, profiles and the command line."""
