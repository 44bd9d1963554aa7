"""How much a chart file may hold. The largest real charts are far below each figure."""

MAX_BYTES = 2_000_000
MAX_UNZIPPED_BYTES = 20_000_000
MAX_CELLS = 50_000  # over all tables, with merged cells spread out and gaps filled
MAX_COLUMNS = 500
MAX_CELL_CHARACTERS = 400  # longer text is prose, and is cut here
MAX_TABLES = 200
MAX_PHRASES = 3000  # different cells with words in them, each of which is tried as a heading
MAX_TAGS = 20_000  # opening and closing
MAX_DEPTH = 200
MAX_MARKDOWN_CHARACTERS = 100_000
