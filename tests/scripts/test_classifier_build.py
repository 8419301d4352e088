"""The build of the bundled classifier, on stand-ins for its sources."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from scripts.classifier import build, sources
from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.classifiers.network import Classifier
from spacy_emotive.training.reading import Vocabulary, bags

ASSETS = Path(__file__).parents[2] / "assets"


def test_training_pools_words_as_prediction_does(bundled, sample_texts):
    classifier = bundled.model.classifier
    passages = bundled.engine.detector.detect(sample_texts).passages
    rows = Vocabulary(bundled.model, classifier.words).read(sample_texts).passages.rows
    assert (np.where(rows < len(classifier.words) + 2, rows, 0) == passages.rows).all()
    pooled = bags(passages, classifier.pair_table, len(classifier.vectors)) @ classifier.vectors
    hidden, width = len(classifier.hidden_bias), classifier.vectors.shape[1]
    assert np.allclose(classifier.features(passages)[:, hidden : hidden + width], pooled, atol=1e-4)


def test_the_build_learns_from_small_sources(bundled, tmp_path, monkeypatch, write):
    with (ASSETS / "sample_posts.csv").open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    lines = ["post\tlabels"] + [
        f"{sources.post_hash(found.text)}\t{' '.join(label + '2' for label in found.emotions)}"
        for found in bundled.pipe(texts)
    ]
    monkeypatch.setattr(sources, "MODEL_LABELS", Path(write("labels.tsv", "\n".join(lines))))
    monkeypatch.setattr(build, "TWEET_TEACHER_PLAN", build.Schedule(16, 16, epochs=8, batch=32))
    monkeypatch.setattr(build, "STUDENT_PLAN", build.Schedule(16, 16, epochs=8, batch=32))
    labelled = (ASSETS / "sample_labelled.jsonl").read_text(encoding="utf-8").splitlines()
    write("labels.txt", "joy\nneutral\n")
    comments = "".join(
        f"{' '.join(row['text'].split())}\t{int('happiness' not in row['labels'])}\tid\n"
        for row in map(json.loads, labelled[:20])
    )
    write("en-annotated.tsv", "Get away from me !\t1, 4\n")
    write("neu_en.txt", "9\tThe bus is here.\n")

    built = build.build_classifier(texts, Path(write("train.tsv", comments)), tmp_path)
    classifier = Classifier.from_bytes(built.to_bytes())
    assert {"storm", "#"} <= set(classifier.words)
    assert not {"she", "averly"} & set(classifier.words)
    model = replace(bundled.model, classifier=classifier)
    ours, theirs = (a.table(texts)["score_fear"] for a in (Analyzer.from_model(model), bundled))
    assert np.corrcoef(ours, theirs)[0, 1] > 0.7


def test_a_corpus_without_the_labelled_posts_is_refused(tmp_path):
    with pytest.raises(EmotiveError, match="Only 0 of these posts have model labels"):
        build.build_classifier(["hello"], tmp_path, tmp_path)
