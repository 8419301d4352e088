"""Learning from labelled posts, for `emotive train` and `spacy train` alike."""
