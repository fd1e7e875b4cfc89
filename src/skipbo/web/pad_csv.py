"""A score sheet as a file that a spreadsheet opens with a double click."""

import csv
import io
import re

from babel.numbers import get_decimal_symbol

from ..tables.sheet import Sheet
from .i18n import translations

# Where a formula would begin if a spreadsheet split the line at another delimiter than ours.
_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"]*[-+=@])""")


def as_csv(sheet: Sheet, language: str) -> bytes:
    _ = translations(language).gettext
    names = [_FORMULA.sub("'", name) for name in sheet.names]
    # No cell begins with a name, so none is taken for a formula, a number or a date.
    columns = {"cards_left": _("Cards left"), "points": _("Points"), "totals": _("Total")}
    titles = [f"{title}: {name}" for name in names for title in columns.values()]

    text = io.StringIO()
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    file = csv.writer(text, delimiter=";" if get_decimal_symbol(language) == "," else ",")
    file.writerow([_("Round"), *titles, _("Note")])
    for number, line in enumerate(sheet.scored()["rounds"], 1):
        note = _("blocked") if line["blocked"] else ""
        numbers = [line[column][side] for side in range(len(names)) for column in columns]
        file.writerow([number, *numbers, note if line["counted"] else _("not counted")])
    return text.getvalue().encode("utf-8-sig")  # or Excel would not take it for UTF-8
