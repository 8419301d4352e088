"""What changes a cue's strength, beside the boosts that the ontology gives its intensifiers.

Every step is a multiple of a half, so that totals add up exactly.
"""

STRETCH_BOOST = 1.0
CAPITALS_BOOST = 0.5
EXCLAMATION_BOOST = 0.5
REPEAT_BOOST = 0.5
CONTRAST_SHIFT = 1.0
LOWEST_STRENGTH = 0.5
HIGHEST_STRENGTH = 10.0
