"""Records of tagged lines, as in RIS, MEDLINE and the text of Web of Science and AMiner.

The libraries for these drop a record that is cut off, or join it to the next, without a word.
"""

import re
from collections.abc import Iterator

from scholargraph.loaders import limits
from scholargraph.loaders.inputs import Input

Tags = dict[str, list[str]]


class Tagged:
    """`tag` is a pattern whose group is a line's tag, `first` one for a record's first line.

    A value goes on over the lines that have no tag. `last` is the tag that ends a record, if there is one.
    """

    def __init__(self, tag: str, first: str, last: str | None = None) -> None:
        self.tag, self.first, self.last = re.compile(f"\n{tag}"), re.compile(f"\n(?={first})"), last

    def begins(self, source: Input) -> bool:
        return bool(self.first.search("\n" + source.head[:5_000]))

    def records(self, source: Input) -> Iterator[Tags]:
        source.unit, line = "line", 0
        for block in source.typed_blocks(self._end_of_last_record):
            before, *records = self.first.split("\n" + block)
            line += before.count("\n")
            for record in records:
                source.place = line + 1
                line += record.count("\n") + 1
                if limits.too_large(record):
                    source.skip(limits.RECORD_TOO_LARGE)
                    continue
                tags = self._tags(record)
                if self.last and len(tags.get(self.last, ())) != 1:
                    source.skip(
                        f"the record that begins here is cut off: it must end with one {self.last} line"
                    )
                else:
                    yield tags
            line -= 1

    def _tags(self, record: str) -> Tags:
        parts = self.tag.split(f"\n{record}\n")
        tags: Tags = {}
        for tag, value in zip(parts[1::2], parts[2::2], strict=True):
            if tag in tags:
                tags[tag].append(value)
            else:
                tags[tag] = [value]
        return tags

    def _end_of_last_record(self, text: str) -> int:
        return max((found.end() for found in self.first.finditer(text)), default=0)


def first(tags: Tags, *names: str) -> str | None:
    """The value of the first of these tags that has one, on one line."""
    for name in names:
        if name in tags and (value := one_line(tags[name][0])):
            return value
    return None


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text.strip()
