"""The largest input that is read."""

from aspectra.errors import InputError

MAX_FILE_BYTES = 8 * 10**9
MAX_GROWTH = 100  # times an archive's own size, once it is unpacked
FREE_BYTES = 100 * 10**6  # an archive may grow to this however small it is
MAX_ARCHIVE_DEPTH = 2  # a gzip file in a zip file
MAX_ARCHIVE_FILES = 10_000
MAX_NESTING = 20  # levels of JSON
MAX_COLUMNS = 2_000
MAX_CELLS = 250 * 10**6
MAX_CELL_LENGTH = 10**7  # characters; the limit on a review is far lower, and sets one row aside


def check_shape(origin: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{origin} spans {rows:,} rows and {columns:,} columns, and the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Delete the rows and columns that "
            "hold no reviews, or split it."
        )
