"""Reading how sentences state infobox facts, for the phrasebook and for GKB."""
