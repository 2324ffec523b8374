from typing import Annotated

import typer

from scholargraph.cli.printing import print_sections
from scholargraph.cli.shared import Format, FormatOption, GraphName, open_graph


def compare(
    a: Annotated[str, typer.Argument(help="A name, words of a title, an id, a DOI or an ORCID.")],
    b: Annotated[str, typer.Argument(help="Another.")],
    kind: Annotated[
        str | None, typer.Option(help="author, paper, venue or topic, where a name fits several.")
    ] = None,
    graph: GraphName = None,
    format: FormatOption = Format.table,
) -> None:
    """Set two items side by side, and say whether one author stands above another.

    Example: scholargraph compare "Cumrun Vafa" "Ashoke Sen"
    """
    print_sections(open_graph(graph).compare(a, b, kind), format)
