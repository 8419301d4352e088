"""Which posts count. No model has a say, so a report and a coded sample have the same posts.

with closing(take_census(reader, Scope(), lang=analyzer.lang)) as census:
    len(census), census.left_out
    census.text(0), census.times[0]
    for analyses in map(analyzer.pipe, census.batches()): ...
"""

from .intake import Census, take_census
from .scope import LeftOut, Scope, parse_moment, parse_timezone

__all__ = ["Census", "LeftOut", "Scope", "parse_moment", "parse_timezone", "take_census"]
