"""Keep users' text from being taken for a formula or for terminal commands."""

import re

# What makes a spreadsheet evaluate a cell, after OWASP's page on CSV injection.
FORMULA_START = r"^\s*[=+\-@]|^[\t\r]"
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def for_spreadsheet(text: str) -> str:
    return f"'{text}" if re.match(FORMULA_START, text) else text


def for_terminal(text: str) -> str:
    """Spell out control characters, as JSON does."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
