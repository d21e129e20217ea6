"""From a plan to a checked template: outlines, learned relations, checks and retries."""
