"""Which columns, or which properties, name an entity and tell it from its namesakes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from modeling.kg.names import predicate_key

_NAMES = ("name", "full name", "fullname", "display name", "common name", "pref label")
_FIRST_NAMES = ("first name", "firstname", "given name", "forename")
_LAST_NAMES = ("last name", "lastname", "family name", "surname")
_TITLES = ("title", "label", "caption")
_ACCOUNTS = ("hostname", "host name", "username", "user name", "login")
_PEOPLE = frozenset(
    "person|employee|staff member|team member|member|student|customer|client|player|speaker"
    "|candidate|contact|user|teacher|worker|volunteer".split("|")
)
_KINDS = _PEOPLE | frozenset(
    """product company organisation organization business supplier vendor charity brand team club
    department project service application app component package library tool software repository
    database server device dataset country city town village region river lake mountain island
    airport station building hotel restaurant museum school university hospital store shop venue
    park book film movie album song game painting course event species plant animal dish recipe
    wine drug vehicle car ship planet""".split()
)
"""Headers that say what their entities are."""
_THINGS = _KINDS | {"item", "entity", "model", "system", "repo", "asset", "site", "host", "place"}
STAFF = ("employee", "staff member", "team member", "worker")
_OF_A_JOB = re.compile(r"(annual |base )?(salary|wage|pay)\b.*|hire date|department|manager")
_WORKS = ("album", "song", "wine")
"""Their `Label` is a firm."""
_NUMBERED = _PEOPLE | {"staff", "emp", "payroll", "badge", "product", "item", "part", "record"}
_BREADTH = {
    **dict.fromkeys(("company", "brand", "supplier", "vendor", "department", "team"), 1),
    "site": 2,
    "city": 3,
    "town": 3,
    "region": 4,
    "country": 5,
}
_ID = re.compile(r"(?:(.+) )?(id|uid|uuid|guid|identifier|sku|key|pk|code|number|no|ref|isbn|ean)")
_NAME_OF = re.compile(r"(?!job|first|last|middle|file)(.+) (?:name|title)|name of (?:the )?(.+)")
_OF_ANOTHER = re.compile(r"(contact|ship|shipping|billing|admin|owner|manager|parent) .*")
_SIGNS = {
    "artwork": ("artist|maker|creator", "medium"),
    "film": ("directors?", r"(run ?time|running time|gross|box office)\b.*"),
    "book": ("authors?", r"isbn.*|(num |number of )?pages|page count"),
    "restaurant": ("cuisines?", "address|city|neighbou?rhood"),
}
"""Pairs of columns that only a table of one kind of thing has, unless it has one of `_SERIAL`."""
_SERIAL = re.compile(r".*\b(seasons?|episodes?|journal|doi|volume|chapter)\b.*")
_ROW_NUMBER = re.compile(r"unnamed \d+|index|row|rank|")


@lru_cache(maxsize=4096)
def key_of(header: str) -> str:
    """`Employee No.` and `employee-no` are one."""
    return predicate_key(re.sub(r"[^\w()%]+", " ", re.sub(r"(?<=\w) ?#$", " number", header)))


def name_columns(header: Sequence[str], is_distinct: Callable[[str], bool]) -> tuple[str, ...]:
    """The column that plainly names a row, or the two that do. None where no column does."""
    columns = {key_of(name): name for name in reversed(header)}
    leading = [k for k in map(key_of, header) if not (_ID.fullmatch(k) or _ROW_NUMBER.fullmatch(k))]
    first = [k for k in leading[:1] if _NAME_OF.fullmatch(k) or k in _PEOPLE or k == "product"]
    if any(map(_OF_A_JOB.fullmatch, leading)):  # Then a `Title` is the job's.
        first += [key for key in leading if _noun(key) in STAFF]
    first = [key for key in first if is_distinct(columns[key])]  # A list of orders repeats them.
    things = [
        key
        for place, key in enumerate(leading)
        if _noun(key) in _THINGS and is_distinct(columns[key])
        if place < 3 or key not in _THINGS or (key == "product" and "sku" in columns)
    ]
    # Beside a city, `Country` says where it is, and beside a hotel so does `City`.
    things.sort(key=lambda key: _BREADTH.get(_noun(key), 0))
    return (
        _first_of(columns, (*_NAMES, *first))
        or _two_names(columns)
        or _first_of(columns, ("title", *(k for k in leading[:1] if k in _WORKS), *_TITLES))
        or _first_of(columns, things)
        or _first_of(columns, _ACCOUNTS)
    )


@lru_cache(maxsize=1024)
def name_properties(properties: tuple[str, ...], types: tuple[str, ...]) -> tuple[str, ...]:
    """As `name_columns`, for one node of a graph."""
    columns = {key_of(name): name for name in reversed(properties)}
    nouns = [key_of(kind) for kind in types]
    named = filter(_NAME_OF.fullmatch, map(key_of, properties))
    return (
        _first_of(columns, (*_NAMES, *(f"{noun} name" for noun in nouns)))
        or _two_names(columns)
        or _first_of(columns, (*_TITLES, *nouns, *_ACCOUNTS))
        or _first_of(columns, (key for key in named if not _OF_ANOTHER.fullmatch(key)))
    )


def id_columns(header: Sequence[str], named_by: Sequence[str] = ()) -> list[str]:
    """Those that may hold a row's own ID, best first. `Manager ID` is someone else's."""
    nouns = {_noun(key_of(name)) for name in named_by}
    own = {None, *nouns, *(() if nouns & _THINGS else _NUMBERED)}
    found = [
        (match[1] not in (None, *nouns) and place > 0, match[2] not in ("id", "uuid"), place, name)
        for place, name in enumerate(header)
        if (match := _ID.fullmatch(key_of(name))) and name not in named_by
        if place == 0 or (match[1] in own and (match[1] or match[2] not in ("number", "no", "key")))
    ]
    return [name for *_, name in sorted(found)]


def noun_of(header: str) -> str:
    """`product`, for `Product`, `Product name` and `product_id`."""
    key = key_of(header)
    return (match[1] or "") if (match := _ID.fullmatch(key)) else _noun(key)


def kind_of(headers: Iterable[str]) -> str:
    """What the headers of the name and the ID say that each row is, if anything."""
    return next((noun for noun in map(noun_of, headers) if noun in _KINDS), "")


def kind_by_columns(header: Iterable[str]) -> str:
    """What the other columns show that each row is, if anything."""
    keys = list(map(key_of, header))
    shown = [
        kind
        for kind, signs in _SIGNS.items()
        if all(any(re.fullmatch(sign, key) for key in keys) for sign in signs)
    ]
    return shown[0] if len(shown) == 1 and not any(map(_SERIAL.fullmatch, keys)) else ""


def _noun(key: str) -> str:
    return match[1] or match[2] if (match := _NAME_OF.fullmatch(key)) else key


def _first_of(columns: dict[str, str], keys: Iterable[str]) -> tuple[str, ...]:
    return next(((columns[key],) for key in keys if key in columns), ())


def _two_names(columns: dict[str, str]) -> tuple[str, ...]:
    both = _first_of(columns, _FIRST_NAMES) + _first_of(columns, _LAST_NAMES)
    return both if len(both) == 2 else ()
