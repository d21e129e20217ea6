"""From wikitext to plain prose, links and infoboxes."""
