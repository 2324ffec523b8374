"""The column tables that every layer speaks."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from scholargraph.errors import InputError

TEXTS = pd.ArrowDtype(pa.list_(pa.string()))
INTEGERS = pd.ArrowDtype(pa.list_(pa.int64()))
ROW = "int32"
NO_ROW = -1
NO_YEAR = 0

COLUMNS: dict[str, dict[str, object]] = {
    "papers": {
        "id": "str",
        "title": "str",
        "year": "Int32",
        "venue": ROW,
        "doi": "str",
        "abstract": "str",
        "keywords": TEXTS,
        "type": "str",
        "retracted": "boolean",
        "volume": "str",
        "pages": "str",
        "reported_citations": "Int64",
        "other_ids": TEXTS,
        "sources": TEXTS,
        "source_years": INTEGERS,
        "source_citations": INTEGERS,
    },
    "authors": {
        "id": "str",
        "name": "str",
        "aliases": TEXTS,
        "orcid": "str",
        "complete_career": "boolean",
        "other_ids": TEXTS,
    },
    "venues": {"id": "str", "name": "str", "aliases": TEXTS},
    "references": {"id": "str", "name": "str", "year": "Int32"},
    "institutions": {"id": "str", "name": "str"},
    "topics": {"id": "str", "name": "str", "terms": TEXTS},
    "authorships": {
        "paper": ROW,
        "author": ROW,
        "position": "int32",
        "printed_name": "str",
        "source_id": "str",
    },
    "citations": {"citing": ROW, "cited": ROW},
    "refers_to": {"paper": ROW, "reference": ROW},
    "affiliations": {"author": ROW, "institution": ROW},
    "paper_topics": {"paper": ROW, "topic": ROW, "weight": "float64"},
}

# A column of one of these names holds row numbers of the table beside it.
POINTS_TO = {
    "paper": "papers",
    "citing": "papers",
    "cited": "papers",
    "author": "authors",
    "venue": "venues",
    "reference": "references",
    "institution": "institutions",
    "topic": "topics",
}


@dataclass(repr=False, eq=False)
class Corpus:
    """Papers, people and the links between them, as DataFrames with the columns in `COLUMNS`.

    Links hold row numbers, not ids, so they index numpy arrays directly: `citations.citing` is a row of
    `papers`, and `papers.venue` a row of `venues` (-1 for none). `from_frames` and `to_frames` speak ids.
    No link occurs twice, no paper cites itself, and byline positions count from 1.
    Columns that are not given are filled with nulls, and extra columns are kept.
    """

    papers: pd.DataFrame = field(default_factory=pd.DataFrame)
    authors: pd.DataFrame = field(default_factory=pd.DataFrame)
    venues: pd.DataFrame = field(default_factory=pd.DataFrame)
    references: pd.DataFrame = field(default_factory=pd.DataFrame)
    institutions: pd.DataFrame = field(default_factory=pd.DataFrame)
    topics: pd.DataFrame = field(default_factory=pd.DataFrame)
    authorships: pd.DataFrame = field(default_factory=pd.DataFrame)
    citations: pd.DataFrame = field(default_factory=pd.DataFrame)
    refers_to: pd.DataFrame = field(default_factory=pd.DataFrame)
    affiliations: pd.DataFrame = field(default_factory=pd.DataFrame)
    paper_topics: pd.DataFrame = field(default_factory=pd.DataFrame)

    def __post_init__(self) -> None:
        for name, columns in COLUMNS.items():
            setattr(self, name, _conform(self.table(name), columns))

    def __repr__(self) -> str:
        sizes = (f"{len(self.table(name)):,} {name}" for name in ("papers", "authors", "venues", "citations"))
        return f"<Corpus of {', '.join(sizes)}>"

    def table(self, name: str) -> pd.DataFrame:
        return getattr(self, name)

    @property
    def years(self) -> NDArray[np.int32]:
        """Each paper's year, or `NO_YEAR`."""
        return self.papers["year"].to_numpy(np.int32, na_value=NO_YEAR)

    @classmethod
    def from_frames(cls, papers: pd.DataFrame, **frames: pd.DataFrame) -> "Corpus":
        """Build a corpus from tables that name things by id.

        Authors, venues and the like need no table of their own: one that only links mention is named after
        its id. A citation of a paper that is not in `papers` becomes a reference.

        >>> Corpus.from_frames(
        ...     papers=pd.DataFrame({"id": ["p", "q"], "year": [2000, 2001], "venue": ["Mind", None]}),
        ...     authorships=pd.DataFrame({"paper": ["p", "q"], "author": ["Ada", "Ada"]}),
        ...     citations=pd.DataFrame({"citing": ["q"], "cited": ["p"]}),
        ... )
        <Corpus of 2 papers, 1 authors, 1 venues, 1 citations>
        """
        if unknown := set(frames) - set(COLUMNS):
            raise InputError(f"A corpus has no table {min(unknown)!r}. It has: {', '.join(COLUMNS)}.")
        tables = {name: _with_text_ids(name, frames.get(name, pd.DataFrame())) for name in COLUMNS}
        tables["papers"] = _with_text_ids("papers", papers)

        citations = tables["citations"].query("citing != cited")
        inside = rows_of(citations["cited"], tables["papers"]["id"]) != NO_ROW
        outside = citations[~inside].rename(columns={"citing": "paper", "cited": "reference"})
        tables["citations"], tables["refers_to"] = (
            citations[inside],
            pd.concat([tables["refers_to"], outside]),
        )

        for name in COLUMNS:
            for column in _link_columns(name):
                ids, target = tables[name][column], POINTS_TO[column]
                tables[target] = _with_mentioned(tables[target], target, ids, mentioned_in=name)
                tables[name] = tables[name].assign(**{column: rows_of(ids, tables[target]["id"])})
            if "id" not in COLUMNS[name]:
                tables[name] = tables[name].drop_duplicates(_link_columns(name))
        if "position" not in tables["authorships"]:
            tables["authorships"]["position"] = tables["authorships"].groupby("paper").cumcount() + 1
        return cls(**tables)

    def to_frames(self) -> dict[str, pd.DataFrame]:
        """The tables with ids in place of row numbers, as `from_frames` takes them."""
        return {name: self.with_ids(name) for name in COLUMNS}

    def with_ids(self, name: str) -> pd.DataFrame:
        table = self.table(name)
        ids = {
            column: self.table(POINTS_TO[column])["id"].array.take(table[column].to_numpy(), allow_fill=True)
            for column in _link_columns(name)
        }
        return table.assign(**ids)


def rows_of(wanted: pd.Series, ids: pd.Series) -> NDArray[np.int32]:
    """The row of each wanted id among `ids`, or `NO_ROW`."""
    rows = pc.index_in(pa.array(wanted, pa.large_string()), value_set=pa.array(ids, pa.large_string()))
    return np.array(rows.fill_null(NO_ROW), np.int32)


def _link_columns(name: str) -> list[str]:
    return [column for column in COLUMNS[name] if column in POINTS_TO]


def _conform(table: pd.DataFrame, columns: dict[str, object]) -> pd.DataFrame:
    table = table.reset_index(drop=True)
    conformed = {
        name: table[name].astype(dtype) if name in table else _blank(dtype, len(table))
        for name, dtype in columns.items()
    }
    return pd.DataFrame(conformed | {name: table[name] for name in table if name not in columns}, copy=False)


def _blank(dtype: object, length: int) -> pd.Series:
    if dtype in (ROW, "float64"):
        return pd.Series(np.full(length, NO_ROW if dtype == ROW else np.nan, str(dtype)))
    return pd.Series(pd.array([], dtype=dtype).take(np.full(length, -1), allow_fill=True))


def _with_text_ids(name: str, table: pd.DataFrame) -> pd.DataFrame:
    keys = ["id"] if "id" in COLUMNS[name] else _link_columns(name)
    for key in keys:
        if len(table) and (key not in table or table[key].isna().any()):
            raise InputError(f"Every row of the {name} table needs a value in the column {key!r}.")
    texts = dict.fromkeys(keys + _link_columns(name), "str")
    table = table.reindex(columns=list(dict.fromkeys([*table, *texts]))).astype(texts)
    if "id" in texts and (repeated := table["id"][table["id"].duplicated()]).size:
        raise InputError(f"The {name} table has the id {repeated.iloc[0]!r} more than once.")
    return table


def _with_mentioned(table: pd.DataFrame, name: str, ids: pd.Series, mentioned_in: str) -> pd.DataFrame:
    missing = ids[rows_of(ids, table["id"]) == NO_ROW].dropna().unique()
    if not len(missing):
        return table
    if name == "papers":
        raise InputError(f"The {mentioned_in} table names the paper {missing[0]!r}, which is not in papers.")
    return pd.concat([table, pd.DataFrame({"id": missing, "name": missing})])
