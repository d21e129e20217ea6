"""How figures are named and written for people."""

SUBSETS = {"seen": "Seen", "unseen": "Unseen", "all": "All", "gkb": "GKB"}
FIGURES = {
    "bleu": ("BLEU", ".2f"),
    "meteor": ("METEOR", ".3f"),
    "ter": ("TER", ".3f"),
    "chrf": ("chrF++", ".2f"),
    "shuffled_bleu": ("BLEU on shuffled triples", ".2f"),
    "entity_coverage": ("Entities named", ".1%"),
    "named_by_alias": ("Entities named only by an alias", ".1%"),
    "all_named": ("Texts that name every entity", ".1%"),
    "invented_names": ("Texts with an invented name", ".1%"),
    "invented_numbers": ("Texts with an invented number", ".1%"),
    "repeats": ("Texts that repeat themselves", ".1%"),
    "fallback": ("Texts that fell back on a pattern", ".1%"),
    "plan_accuracy": ("Plans in a reference's order", ".1%"),
}


def written(figures: dict[str, float], name: str) -> str:
    return format(figures[name], FIGURES[name][1]) if name in figures else "–"
