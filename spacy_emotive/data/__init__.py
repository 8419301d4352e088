"""Where the bundled data is. README.md in this folder says where each file comes from."""

from pathlib import Path

FOLDER = Path(__file__).parent
ONTOLOGY_SOURCES = FOLDER / "ontology"
COMPILED_ONTOLOGY = FOLDER / "ontology.json"
HASHTAG_LISTS = FOLDER / "hashtags.csv"
HASHTAG_SEEDS = FOLDER / "hashtag_seeds.csv"
HASHTAG_EXCLUSIONS = FOLDER / "hashtag_exclusions.csv"
WORD_COUNTS = FOLDER / "word_counts.txt"
TAGGER = FOLDER / "tagger.npz"
FAST_CLASSIFIER = FOLDER / "classifier.npz"
CONTEXT_CLASSIFIER = FOLDER / "context.npz"
