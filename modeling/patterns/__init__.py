"""The phrasebook: the frames that say each predicate, from every source that has any."""
