"""A deterministic parser for drafts. It knows English, and nothing of the graph's predicates.

It decides whose fact each phrase states as a reader would: a relative clause or a participle
belongs to the entity just named, a verb after "and" to the nearest open clause, and a pronoun to
the last subject. Every word must find a place, or there is no parse.
"""
