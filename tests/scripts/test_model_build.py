"""The build of the bundled models, on a tiny encoder and stand-ins for its sources."""

import csv
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import srsly
from transformers import BertConfig, BertModel, BertTokenizer

from scripts.model import build, fast_student, fitting, materials, sources
from scripts.model.__main__ import main
from scripts.model.pruning import Pruner
from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.engine.model import Model
from spacy_emotive.training.reading import Vocabulary, bags

ASSETS = Path(__file__).parents[2] / "assets"
RULES = Analyzer(detectors=["ontology"])


def test_training_pools_words_as_prediction_does(fast, sample_texts):
    classifier = fast.model.classifier
    passages = fast.engine.detector.detect(sample_texts).passages
    rows = Vocabulary(fast.model, classifier.words).read(sample_texts).passages.rows
    assert (np.where(rows < len(classifier.words) + 2, rows, 0) == passages.rows).all()
    pooled = bags(passages, classifier.pair_table, len(classifier.vectors)) @ classifier.vectors
    hidden, width = len(classifier.hidden_bias), classifier.vectors.shape[1]
    assert np.allclose(classifier.features(passages)[:, hidden : hidden + width], pooled, atol=1e-4)


def test_the_written_sentences_have_their_marks_within_them():
    assert (sentences := sources.read_written())
    for text, emotions, _ in sentences:
        for marked in emotions:
            assert marked.emotion in RULES.labels
            spans = filter(None, [*marked.evidence, marked.target])
            assert all(0 <= start < end <= len(text) for start, end in spans)


def test_no_post_that_is_held_back_has_a_label_to_train_on():
    def hashes(paths):
        lines = (line for path in paths for line in path.read_text("utf-8").splitlines()[1:])
        return {line.split("\t")[0] for line in lines}

    held_back = hashes(sources.ASSETS / name for name in materials.HELD_BACK)
    trained_on = hashes([sources.ASSETS / "early_labels.tsv", *sources.ASSETS.glob("labels/*")])
    assert held_back and trained_on
    assert not held_back & trained_on


def labels_file(texts):
    """What the ontology finds, as if it were the labels."""
    lines = ["post\tlabels"]
    for found in RULES.pipe(texts):
        level = "3" if len(found.text) % 9 else "3o"
        marks = (
            f"{f.emotion}{level}:{f.evidence[0].start_char}-{f.evidence[0].end_char}:0-3"
            for f in found.feelings
        )
        lines.append(f"{sources.post_hash(found.text)}\t{' '.join(marks)}")
    return "\n".join(lines)


@pytest.fixture
def inputs(tmp_path, monkeypatch, write):
    with (ASSETS / "sample_posts.csv").open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    srsly.write_jsonl(tmp_path / "posts.jsonl", ({"text": text} for text in texts))
    for name in ("labels", "written"):
        (tmp_path / name).mkdir()
    for path in sources.ASSETS.glob("*.txt"):
        shutil.copy(path, tmp_path)
    for name in ("early_labels.tsv", "labels/1.tsv", "labels/2.tsv"):
        write(name, labels_file(texts[100:]))
    for name in materials.HELD_BACK:
        write(name, labels_file(texts[:100]))
    write("early_written.tsv", "text\tlabels\nI am cross\tanger")
    for name in ("written/1.tsv", "written/2.tsv"):
        write(name, "kind\ttext\tlabels\nplain\tI am cross\tanger3:5-10")
    write("en-annotated.tsv", "Get away from me !\t1, 4\n")
    write("neu_en.txt", "9\tThe bus is here.\n")

    records = list(srsly.read_jsonl(ASSETS / "sample_labelled.jsonl"))
    for number, record in enumerate(records):
        record["sentiment"] = "negative" if record["labels"] else "neutral"
        record |= {"emotion": "anger", "intensity": record["rating"] / 5}
        record["spans"] = [{"role": "cause", "start": 0, "end": 3 + number % 9}]
    halves = "dialogue app-reviews situations neutral airline semeval2018-intensity-dev"
    splits = [f"{name}-{x}" for name in ("semeval2018-ec", "emoevent") for x in ("train", "dev")]
    for name in [*halves.split(), *splits, "headline-roles"]:
        srsly.write_jsonl(tmp_path / f"{name}.jsonl", records)
    names = [*RULES.labels, "neutral"]
    write("labels.txt", "\n".join(names))
    comments = "".join(
        f"{' '.join(x['text'].split())}\t{names.index([*x['labels'], 'neutral'][0])}\tid\n"
        for x in records
    )
    for split in ("train", "dev", "test"):
        write(f"{split}.tsv", comments)

    words = sorted(set(re.findall(r"[a-z]+|[^\w\s]", " ".join(texts).lower())))
    pieces = ["[PAD]", *map(str, range(99)), "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(tmp_path / "bert")
    shape = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(pieces), hidden_size=64, **shape)).save_pretrained(
        tmp_path / "bert"
    )
    monkeypatch.setattr(sources, "ASSETS", tmp_path)
    monkeypatch.setattr(build, "ENCODER", tmp_path / "bert")
    monkeypatch.setattr(build, "WARM_UP_PLAN", fitting.Plan(2e-3))
    monkeypatch.setattr(build, "FIRST_PLAN", fitting.Plan(2e-3))
    monkeypatch.setattr(build, "STUDENT_PLAN", fitting.Plan(2e-3, pruner=Pruner(2, 128, 0.5)))
    monkeypatch.setattr(fast_student, "BATCH", 32)
    return [tmp_path / "posts.jsonl"], tmp_path, tmp_path, tmp_path, tmp_path / "checkpoints"


def test_the_build_learns_prints_its_figures_and_resumes(inputs, tmp_path, sample_texts, capsys):
    main(*inputs, tmp_path)
    assert "| six sets, AP | 0." in capsys.readouterr().out
    content = (tmp_path / "context.npz").read_bytes()
    for classifier in (
        ContextClassifier.from_bytes(content),
        FastClassifier.from_bytes((tmp_path / "classifier.npz").read_bytes()),
    ):
        assert "storm" in classifier.words
        assert not {"she", "averly"} & set(classifier.words)
        model = Model(RULES.labels, RULES.model.lexicon, classifier=classifier, sure_floor=0)
        built = Analyzer.from_model(model).table(sample_texts, all_languages=True)
        assert np.corrcoef(built["score_fear"], np.sign(built["strength_fear"]))[0, 1] > 0.7

    (tmp_path / "checkpoints" / "student.npz").unlink()
    again = build.Build(inputs[0], tmp_path / "train.tsv", tmp_path, inputs[-1]).student
    assert again.network == ContextClassifier.from_bytes(content).network


def test_a_corpus_without_the_labelled_posts_is_refused(inputs, tmp_path, write):
    write("early_labels.tsv", "post\tlabels")
    with pytest.raises(EmotiveError, match="Only 0 of these posts have model labels"):
        main(*inputs, tmp_path)
