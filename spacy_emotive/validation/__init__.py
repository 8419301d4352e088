"""People code a blind sample, and the model's shares are corrected by it.

    draw_sample(reader, analyzer, size=300, seed=0).save("sheet.csv")
    validation = validate(reader, ["sheet.csv"], analyzer)

A caller that has a census, and runs the model itself, takes the same steps:

    sheets = read_sheets(paths, analyzer)      # fails at once on a sheet that cannot be read
    coding = match_sheets(sheets, census)      # and on one of other posts, before any scoring
    validation = validate_scores(coding, Scored(scores, found), analyzer, scope)
"""

from .coding import Coding, match_sheets
from .findings import Coder, Difference, LabelFindings, Validation
from .sampling import Sample, draw_sample
from .scored import Scored
from .sheets import Sheet, read_sheets
from .validating import validate, validate_scores

__all__ = [
    "Coder",
    "Coding",
    "Difference",
    "LabelFindings",
    "Sample",
    "Scored",
    "Sheet",
    "Validation",
    "draw_sample",
    "match_sheets",
    "read_sheets",
    "validate",
    "validate_scores",
]
