"""Tables on the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any


def print_table(rows: Iterable[Iterable[Any]], columns: Sequence[str] = ()) -> None:
    from tabulate import tabulate

    cells = [[f"{v:.6g}" if isinstance(v, float) else v for v in row] for row in rows]
    print(tabulate(cells, columns, "simple" if columns else "plain", disable_numparse=True))
