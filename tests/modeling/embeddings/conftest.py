import pytest

from modeling.storage.schemas import COUNTED_TRIPLES


@pytest.fixture(scope="session")
def write_graph(tmp_path_factory):
    def write(triples, parts=1):
        folder = str(tmp_path_factory.mktemp("graph"))
        rows = [dict(zip(COUNTED_TRIPLES.schema.names, row, strict=True)) for row in triples]
        for part in range(parts):
            COUNTED_TRIPLES.write(folder, rows[part::parts], part)
        return folder

    return write
