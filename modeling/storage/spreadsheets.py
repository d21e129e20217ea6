"""Keeping text as text in a spreadsheet."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def inert(cell: object) -> object:
    """A spreadsheet shows a cell as text if it starts with an apostrophe."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
