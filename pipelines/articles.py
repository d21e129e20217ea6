"""The `articles` job: a dump's main-namespace pages as plain prose, links and infoboxes."""

import pyarrow as pa

from modeling.storage.tables import Table

CODE_VERSION = 1

_SPAN = [("start", pa.int32()), ("end", pa.int32())]
_LINKS = pa.list_(pa.struct([*_SPAN, ("target", pa.string())]))
_FIELD = pa.struct([("name", pa.string()), ("text", pa.string()), ("links", _LINKS)])
_INFOBOX = pa.struct([("name", pa.string()), ("fields", pa.list_(_FIELD))])

TABLE = Table(
    pa.schema(
        [
            ("page_id", pa.int64()),
            ("revision_id", pa.int64()),
            ("title", pa.string()),
            # A paragraph a line. All offsets count its characters.
            ("text", pa.string()),
            # In text order, never overlapping. A target may be a redirect.
            ("links", _LINKS),
            # The bold phrases of the first paragraph: the subject's names.
            ("subject_names", pa.list_(pa.string())),
            # A field's text has a line for each item of a list.
            ("infoboxes", pa.list_(_INFOBOX)),
            # Where words were lost to an unknown template or a formula.
            ("gaps", pa.list_(pa.int32())),
        ]
    )
)

REDIRECTS_FOLDER = "redirects"
REDIRECTS = Table(pa.schema([("title", pa.string()), ("target", pa.string())]))
SET_ASIDE_FOLDER = "set_aside"
SET_ASIDE = Table(pa.schema([("title", pa.string()), ("reason", pa.string())]))
