"""Page titles as MediaWiki compares them."""


def normal_title(target: str) -> str:
    """`new_york#History` is `New york`. A link within a page has no title."""
    title = " ".join(target.partition("#")[0].replace("_", " ").split())
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title  # `ß` stays: its capital is `SS`.
