"""Page titles as MediaWiki compares them."""

_SUBJECT_NAMESPACES = (
    *("user", "wikipedia", "project", "file", "image", "mediawiki", "template", "help"),
    *("category", "portal", "book", "draft", "module"),
)
NAMESPACES = frozenset(
    ["talk", "media", "special", "wp", *_SUBJECT_NAMESPACES]
    + [f"{name} talk" for name in _SUBJECT_NAMESPACES]
)


def namespace_of(title: str) -> str:
    """What stands before the first colon, which may or may not name a namespace."""
    prefix, colon, _ = title.partition(":")
    return prefix.replace("_", " ").strip().lower() if colon else ""


def normal_title(target: str) -> str:
    """`new_york#History` is `New york`. A link within a page has no title."""
    title = " ".join(target.partition("#")[0].replace("_", " ").split())
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title  # `ß` stays: its capital is `SS`.
