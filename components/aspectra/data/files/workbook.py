"""Reads the worksheets of an Excel or OpenDocument file that hold reviews."""

import io
import re
import zipfile

import fastexcel
import polars as pl
import polars.selectors as cs

from aspectra.data.files.archives import Allowance
from aspectra.data.files.grid import HEAD, header_row, under_header
from aspectra.data.files.limits import check_shape
from aspectra.data.files.sheet import Sheet, Skipped, row_numbers
from aspectra.data.headers import known, names_any
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError

LONG_NUMBER = r"^[1-9]\d{16,}$"
EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


def read_workbook(name: str, data: bytes, names: ColumnNames) -> list[Sheet | Skipped]:
    try:
        _check_size(name, data)
        book = fastexcel.read_excel(data)
        sheets = {title: _sheet(name, book, title, names) for title in book.sheet_names}
    except (fastexcel.FastExcelError, zipfile.BadZipFile) as error:
        cause = str(error).partition("\n")[0][:200]
        raise InputError(
            f"Cannot read {name} ({cause}). Save it again from Excel, as .xlsx with no password."
        ) from None
    filled = [sheet for sheet in sheets.values() if sheet]
    if not filled:
        raise InputError(f"{name} is empty. Export it again, or remove it.")

    # Notes and summaries have few of the headers of the sheet with the reviews, or lack its text.
    main = max(filled, key=lambda sheet: known(sheet.rows.columns, names))

    def like_main(sheet: Sheet) -> bool:
        headers, wanted = sheet.rows.columns, main.rows.columns
        enough = 2 * known(headers, names) > known(wanted, names)
        return sheet is main or (enough and names_any(headers, "text") >= names_any(wanted, "text"))

    return [
        sheet if sheet and like_main(sheet) else Skipped(f"{name} [{title}]")
        for title, sheet in sheets.items()
    ]


def _sheet(name: str, book: fastexcel.ExcelReader, title: str, names: ColumnNames) -> Sheet | None:
    page = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
    if page.visible != "visible" or not page.width:
        return None
    # Excel stores a carriage return under this name.
    cells = page.to_polars().select(pl.all().str.replace_all("_x000D_", "\r", literal=True))
    label = f"{name} [{title}]" if len(book.sheet_names) > 1 else name
    place = header_row(cells.head(HEAD).rows(), names)
    rows = cells[place + 1 :]
    if long := [column.name for column in rows if column.str.contains(LONG_NUMBER).any()]:
        # As text, a number's lost digits look real. As a float, it shows that it was rounded.
        typed = book.load_sheet(title, header_row=None, skip_rows=place + 1).to_polars()
        rows = rows.with_columns(*typed.select(long).select(cs.float().cast(pl.String)))
    body = Sheet(label, "workbook", rows, row_numbers(cells)[place + 1 :])
    return under_header(cells.row(place), body)


def _check_size(name: str, data: bytes) -> None:
    """A workbook is an archive, and its reader holds every cell up to the farthest one."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        Allowance(name, len(data)).spend(sum(part.file_size for part in parts.infolist()))
        for part in parts.infolist():
            with parts.open(part) as content:
                extent = EXTENT.search(content.read(4096))
            if extent:
                letters = reversed(extent[1])
                columns = sum((code - 64) * 26**place for place, code in enumerate(letters))
                check_shape(name, int(extent[2]), columns)
