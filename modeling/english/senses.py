"""Classes of words by their meaning, which `data/senses.toml` lists and explains."""

from modeling.english.lexicon import rows, word_set


def _set(key: str) -> frozenset[str]:
    return word_set("senses", key)


def _map(key: str) -> dict[str, str]:
    return {first: " ".join(rest) for first, *rest in rows("senses", key)}


# Verbs
ACTIVE = _set("active")
ADJECTIVAL = _set("adjectival")
AMOUNTS = _set("amounts")
GAINING = _set("gaining")
HAPPENINGS = _set("happenings")
INTRANSITIVE = _set("intransitive")
MEASURING = _set("measuring")
NAMING = _set("naming")
STATES = _set("states")
IMPLIED_PREPOSITIONS = _map("implied_prepositions")

# People and bodies
AGENT_PLURALS = _set("agent_plurals")
BODIES = _set("bodies")
CREDITS = _set("credits")
KEEPERS = _map("keepers")
MAKERS = _map("makers")
MAKERS_OF_WORKS = _set("makers_of_works")
ROLES = _set("roles") | MAKERS.keys() | KEEPERS.keys()

# Things
GRADED = _set("graded")
NUMBERED = _set("numbered")
QUALITIES = _set("qualities")
SORTS = _set("sorts")

# Events
EVENTS = _map("events")
LIFE_EVENTS = _map("life_events")
OCCASIONS = _set("occasions")
PLACES_OF = _map("places_of")
ROUTES = _set("routes")

# Figures
AMOUNTS_OF = _set("amounts_of")
COUNTED = _set("counted")
EXTENTS = _map("extents")
LABELS = _set("labels")
MEASURES = _set("measures")
NUTRIENTS = _set("nutrients")
POSITIONS = _map("positions")
QUALIFYING = _set("qualifying")
SCORES = _set("scores")
TALLIES = _set("tallies")

# Other nouns
AREAS = _set("areas")
ATTRIBUTES = _set("attributes")
BARE = _set("bare")
HAD = _set("had")
KINDS_OF_SUBJECT = _set("kinds_of_subject")
KINDS_OF_VALUE = _set("kinds_of_value")
LETTERED = _set("lettered")
LINKS = _map("links")
MUTUAL = _set("mutual")
NAMING_A_THING = _set("naming_a_thing")
NOUNS_FIRST = _set("nouns_first")
ONE_OF_MANY = _set("one_of_many")
ONE_VALUE = _set("one_value")
OWN_KINDS = frozenset(map(" ".join, rows("senses", "own_kinds")))
RELATIONS = _map("relations")
SCHEMES = _set("schemes")
SEVERAL = _set("several")
SYMMETRIC = _set("symmetric")
UNIQUE = _set("unique")
WHOLES = _set("wholes")

# Adjectives
COMPOUNDING = _set("compounding")
SINGLING = _set("singling")

# Spellings
ABBREVIATIONS = _map("abbreviations")
CAPITALISED = {word.lower(): word for word in _set("acronyms") | _set("proper")}
