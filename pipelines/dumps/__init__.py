"""Finding, splitting and reading MediaWiki XML dumps."""
