"""Build the corpus from the records."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholargraph.corpus import NO_ROW, Corpus
from scholargraph.loaders.identity.columns import (
    commonest,
    distinct_pairs,
    encode,
    filled,
    find,
    first_rows,
    flatten,
    follow,
    frame,
    pack,
    places_in_runs,
    take,
    whole,
)


def resolve(records: pa.Table, corrections: Sequence[object] = ()) -> Corpus:
    """The corpus that these records describe."""
    paper, ids = encode(records["id"])
    best = lambda name: take(
        records[name], first_rows(paper, len(ids), np.flatnonzero(filled(records[name])))
    )
    venue, venues = encode(best("venue"))
    fields = (
        "title year doi abstract keywords type retracted volume pages reported_citations other_ids".split()
    )
    row, people = flatten(best("authors"))
    name, source_id = pc.struct_field(people, "name"), pc.struct_field(people, "id")
    author, author_ids = encode(pc.coalesce(source_id, name))
    kept = np.sort(np.unique(pack(row, author), return_index=True)[1])
    spelling, spellings = encode(name)
    citing, wanted = flatten(records["references"])
    citing, cited = paper[citing], find(wanted, ids)
    outside = cited == NO_ROW
    reference, references = encode(wanted.filter(outside))
    refers = distinct_pairs(citing[outside], reference)
    citing, cited = distinct_pairs(citing, np.where(citing == cited, NO_ROW, cited))
    return Corpus(
        papers=frame(id=ids, venue=venue, **{field: best(field) for field in fields}),
        authors=frame(id=author_ids, name=take(spellings, commonest(author, spelling, len(author_ids)))),
        venues=frame(id=venues, name=venues),
        references=frame(id=references, name=references),
        authorships=frame(
            paper=row[kept],
            author=author[kept],
            position=places_in_runs(row[kept]),
            printed_name=take(name, kept),
            source_id=take(source_id, kept),
        ),
        citations=frame(citing=citing, cited=cited),
        refers_to=frame(paper=refers[0], reference=refers[1]),
    )
