"""The largest record that is read. An API page of 500 tweets is about a third of the size."""

MAX_RECORD_CHARS = 10_000_000
MAX_NESTING = 100

TOO_LARGE = f"the record is over the limit of {MAX_RECORD_CHARS:,} characters"
TOO_DEEP = f"the record is nested deeper than the limit of {MAX_NESTING} levels"
