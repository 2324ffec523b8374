"""Read a share of the files into records. This is the piece of work that threads or Dask workers take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholargraph.loaders import limits
from scholargraph.loaders.filtering import Filter
from scholargraph.loaders.formats import FORMATS
from scholargraph.loaders.formats.format import Format
from scholargraph.loaders.inputs import BadInput, Input
from scholargraph.loaders.record import RECORD_SCHEMA, SUPPLEMENTS, Record
from scholargraph.loaders.tidying import tidy
from scholargraph.loaders.unpacking import unpack

_BATCH = 2_000
_MOST_FAULTS = 10_000
# What a conversion raises when a field does not have the shape that its format documents.
_MISSHAPEN = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, pa.ArrowException)
# A file named like this was meant to be loaded, so it is not passed over even in a folder.
_MEANT = re.compile(r"(?i)\.(?:ris|nbib|ciw)(?:\.\w{2,3})?$")
_MEANT_IF_BLANK = re.compile(r"(?i)\.(?:bib|csv|tsv|txt|jsonl?|xml|xlsx|gz|zip)$")


class Request(NamedTuple):
    wanted: Filter
    skip_bad: bool


class FileRead(NamedTuple):
    name: str
    container: str | None
    format: str
    records: int


@dataclass
class Collection:
    tables: list[pa.Table] = field(default_factory=list)
    files: list[FileRead] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    filtered: int = 0


def collect(request: Request, files: Sequence[tuple[Path, str | None]]) -> Collection:
    """Read each file, given with the folder in which it was found, if any."""
    collector = _Collector(request)
    for path, folder in files:
        try:
            for source in unpack(path, folder):
                collector.read(source)
        except BadInput as fault:
            collector.skip(fault)
    collector.flush()
    return collector.found


class _Collector:
    def __init__(self, request: Request) -> None:
        self.request, self.found = request, Collection()
        # Batches span files, because some sources have a file for each paper.
        self.format_name, self.waiting = "", list[tuple[Record, BadInput]]()
        self.faults_in_file = 0

    def read(self, source: Input) -> None:
        source.on_fault, self.faults_in_file = self._skip_record, 0
        try:
            if format_ := next((format_ for format_ in FORMATS if format_.recognises(source)), None):
                self._read_as(format_, source)
            else:
                self._unknown(source)
        except BadInput as fault:
            self.skip(fault)
        self.found.notes += source.notes

    def skip(self, fault: BadInput) -> None:
        if not self.request.skip_bad:
            raise fault
        if not self.found.faults or str(fault) != str(self.found.faults[-1]):
            self.found.faults.append(BadInput(fault.file, fault.place, fault.cause))

    def flush(self) -> None:
        waiting, self.waiting = self.waiting, []
        if waiting:
            self._add_records(waiting)

    def _skip_record(self, fault: BadInput) -> None:
        self.skip(fault)
        self.faults_in_file += 1
        if self.faults_in_file > _MOST_FAULTS:
            raise BadInput(
                fault.file, fault.place, f"the rest was left out after {_MOST_FAULTS:,} bad records"
            )

    def _unknown(self, source: Input) -> None:
        blank = not source.start.strip(b"\0 \t\r\n\xef\xbb\xbf\xff\xfe")
        if source.container and not (
            _MEANT.search(source.name) or (blank and _MEANT_IF_BLANK.search(source.name))
        ):
            self.found.passed_over.append(source.name)
        elif blank:
            raise source.bad("it is empty. Download it again")
        else:
            kind = "a binary file" if "\0" in source.head else f"text that begins {source.head[:60]!r}"
            raise source.bad(f"it is {kind}, in no known format. docs/formats.md lists those that load")

    def _read_as(self, format_: Format, source: Input) -> None:
        if format_.name != self.format_name:
            self.flush()
            self.format_name = format_.name
        count = 0
        try:
            for item in format_.parse(source):
                try:
                    converted = format_.convert(item)
                except _MISSHAPEN as error:
                    source.skip(_cause(error))
                else:
                    count += 0 if converted is None else self._add(converted, source)
        finally:
            self.found.files.append(FileRead(source.name, source.container, format_.name, count))

    def _add(self, converted: Record | pa.Table, source: Input) -> int:
        too_long = f"its byline is longer than the limit of {limits.BYLINE:,} authors"
        if isinstance(converted, dict):
            if len(converted.get("authors") or ()) > limits.BYLINE:
                source.skip(too_long)
                return 0
            self.waiting.append((converted, source.bad("")))
            if len(self.waiting) >= _BATCH:
                self.flush()
            return 1
        if "authors" in converted.column_names:
            fits = np.asarray(pc.list_value_length(converted["authors"]).fill_null(0)) <= limits.BYLINE
            for row in np.flatnonzero(~fits):
                source.skip(too_long, converted["place"][row].as_py())
            converted = converted if fits.all() else converted.filter(fits)
        self.flush()
        self._keep(converted)
        return len(converted)

    def _add_records(self, waiting: list[tuple[Record, BadInput]]) -> None:
        try:
            records = pa.array([record for record, _ in waiting], pa.struct(RECORD_SCHEMA))
        except _MISSHAPEN as error:
            if len(waiting) == 1:
                self.skip(BadInput(waiting[0][1].file, waiting[0][1].place, _cause(error)))
            else:
                self._add_records(waiting[: len(waiting) // 2])
                self._add_records(waiting[len(waiting) // 2 :])
        else:
            self._keep(pa.Table.from_struct_array(records))

    def _keep(self, records: pa.Table) -> None:
        if len(records):
            records = tidy(records, self.format_name)
            kept = records if self.format_name in SUPPLEMENTS else self.request.wanted.apply(records)
            self.found.filtered += len(records) - len(kept)
            self.found.tables.append(kept)


def _cause(error: Exception) -> str:
    if type(error) is ValueError:
        return str(error)[:200]
    if isinstance(error, KeyError):
        return f"it has no {error}"
    return f"a field does not have the form that the format documents ({str(error)[:200]})"
