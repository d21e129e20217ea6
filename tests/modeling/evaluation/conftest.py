import csv

import pytest

from modeling.evaluation.inputs import read_aligned


@pytest.fixture(scope="session")
def challenge(real_data):
    """Reads a 2017 system by name: its outputs, the entries, and its official scores by subset."""
    folder = real_data / "webnlg" / "system-outputs-2017"
    with open(folder / "published_scores.tsv", encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))

    def read(system):
        logged = {row["subset"]: row for row in rows if row["system"] == system}
        data = (folder / logged["all"]["file"]).read_bytes()
        return *read_aligned(data, system, folder / "references"), logged

    return read
