"""Tagged records as Parquet."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, BinaryIO

from spacy_emotive.posts import Post, PostReader
from spacy_emotive.posts.formats import ArrowValue
from spacy_emotive.posts.writing import to_text
from spacy_emotive.util.extras import require

from .arrow import result_batch, result_type
from .writers import Render, TableWriter

_ROW_GROUP_BYTES = 16_000_000


class ParquetWriter(TableWriter):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        self._arrow = require("pyarrow", extra="parquet")
        super().__init__(stream, columns, reader)
        self._file: Any = None
        self._held: list[Any] = []
        self._held_bytes = 0

    def prepare(self, posts: list[Post]) -> tuple[list[Any], Render]:
        columns = zip(*self._rows(posts), strict=True)
        return list(map(self._array, columns, self._layout.schema.values())), result_batch

    def write(self, records: list[Any], results: Any) -> None:
        batch = self._arrow.record_batch(records + results.columns, schema=self._file.schema)
        self._held.append(batch)
        self._held_bytes += batch.nbytes
        if self._held_bytes > _ROW_GROUP_BYTES:
            self._write_row_group()

    def finish(self) -> None:
        super().finish()
        self._write_row_group()
        self._file.close()

    def close(self) -> None:
        # After a failure, the first error is the one to report.
        with suppress(OSError, self._arrow.ArrowException):
            if self._file:
                self._file.close()

    def _start(self, names: list[str]) -> None:
        types = ["string" if stated is None else stated for stated in self._layout.schema.values()]
        types += map(result_type, self._names)
        schema = self._arrow.schema(zip(names, types, strict=True))
        parquet = require("pyarrow.parquet", extra="parquet")
        self._file = parquet.ParquetWriter(self._stream, schema)

    def _array(self, values: Iterable[Any], stated: Any) -> Any:
        if stated is None:
            values = [None if value is None else self._valid(to_text(value)) for value in values]
        else:
            values = [value.scalar if type(value) is ArrowValue else value for value in values]
        return self._arrow.array(values, "string" if stated is None else stated)

    def _write_row_group(self) -> None:
        if self._held:
            self._file.write_table(self._arrow.Table.from_batches(self._held))
            self._held, self._held_bytes = [], 0
