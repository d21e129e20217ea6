"""Parquet, as rows of cells."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from modeling.errors import FactscribeError
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import InputFile


def read_parquet(source: InputFile) -> Iterator[Unlinked]:
    try:
        table = pq.ParquetFile(source.stream if source.stream.seekable() else source.whole())
        header = [name for name in table.schema_arrow.names if not name.startswith("__index_level")]
        rows = (
            row
            for batch in table.iter_batches(1024, columns=header, use_threads=False)
            for row in batch.to_pylist()
        )
        located = ((f"{source.name}, row {n}", list(row.values())) for n, row in enumerate(rows, 1))
        yield from read_rows(source, header, located)
    except (pa.ArrowException, OverflowError) as error:
        raise FactscribeError(f"{source.name} is not a readable Parquet file: {error}") from error
