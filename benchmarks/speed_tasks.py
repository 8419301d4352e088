"""The things that speed.py times. Each runs in a fresh process: `speed_tasks.py TASK POSTS`.

A task sets itself up and returns the work, so that loading a model is not timed. With "fast_"
before its name, it uses the fast model.
"""

import json
import resource
import sys
import time
from collections import deque

ROBERTA_POSTS = 1024
ROBERTA_BATCH = 32
SETTINGS = {"fast": False}


def roberta(texts):
    """In float32, with batches sorted by length. It is timed on the first posts, and scaled up."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.set_num_threads(1)
    name = "FacebookAI/roberta-base"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=9)

    def work():
        rows = sorted(tokenizer(texts[:ROBERTA_POSTS], truncation=True)["input_ids"], key=len)
        with torch.inference_mode():
            for first in range(0, len(rows), ROBERTA_BATCH):
                batch = {"input_ids": rows[first : first + ROBERTA_BATCH]}
                model(**tokenizer.pad(batch, return_tensors="pt"))
        return {"scale": len(texts) / len(rows)}

    return work


def vader(texts):
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return _consume(map(SentimentIntensityAnalyzer().polarity_scores, texts))


def table(texts):
    analyzer = _analyzer()
    return lambda: analyzer.table(texts)


def pipe(texts):
    return _consume(found.feelings for found in _analyzer().pipe(texts))


def one_at_a_time(texts):
    return _consume(found.feelings for found in map(_analyzer(), texts))


def stock_tokenizer(texts):
    return _consume(map(_blank().tokenizer, texts))


def our_tokenizer(texts):
    import spacy_emotive

    return _consume(map(spacy_emotive.use_tweet_tokenizer(_blank()).tokenizer, texts))


def our_pipeline(texts):
    import spacy_emotive

    nlp = spacy_emotive.load()
    nlp("ready")
    return _consume(doc._.emotions for doc in nlp.pipe(texts))


def asent_pipe(texts):
    return _consume(doc._.polarity for doc in _asent().pipe(texts))


def asent_call(texts):
    return _consume(doc._.polarity for doc in map(_asent(), texts))


def blank_emotive_pipe(texts):
    return _consume(doc._.emotions for doc in _blank("emotive").pipe(texts))


def blank_emotive_call(texts):
    return _consume(doc._.emotions for doc in map(_blank("emotive"), texts))


def small_model(texts):
    """Times the model's components and ours in one pass: two runs differ by more than we add."""
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("emotive")
    nlp("ready")
    ours = nlp.get_pipe("emotive")

    def work():
        theirs_seconds = ours_seconds = 0.0
        for first in range(0, len(texts), nlp.batch_size):
            start = time.process_time()
            docs = list(nlp.pipe(texts[first : first + nlp.batch_size], disable=["emotive"]))
            middle = time.process_time()
            deque((doc._.emotions for doc in ours.pipe(docs, batch_size=nlp.batch_size)), 0)
            theirs_seconds += middle - start
            ours_seconds += time.process_time() - middle
        return {"added": ours_seconds / theirs_seconds}

    return work


def small_tagger(texts):
    import spacy

    nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    return _consume(nlp.pipe([nlp.make_doc(text) for text in texts]))


def our_tagger(texts):
    nlp = _blank("emotive_pos_tagger")
    return _consume(nlp.pipe([nlp.make_doc(text) for text in texts]))


def add_pipe(texts):
    nlp = _blank()
    before = _peak_megabytes()

    def work():
        nlp.add_pipe("emotive")
        nlp("ready")  # the model loads at its first use
        return {"megabytes": _peak_megabytes() - before}

    return work


def plugin_import(texts):
    """All that being installed adds to `spacy.blank` is the import of our entry points."""
    import spacy  # noqa: F401

    return lambda: __import__("spacy_emotive.pipeline.factories")


def _analyzer():
    from spacy_emotive import Analyzer

    analyzer = Analyzer(threads=1, **SETTINGS)
    analyzer("ready")
    return analyzer


def _blank(*components):
    import spacy

    nlp = spacy.blank("en")
    for name in components:
        nlp.add_pipe(name, config=SETTINGS if name == "emotive" else {})
    nlp("ready")
    return nlp


def _asent():
    import asent  # noqa: F401

    return _blank("sentencizer", "asent_en_v1")


def _consume(results):
    return lambda: deque(results, 0)


def _peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    task, path = sys.argv[1:]
    SETTINGS["fast"] = task.startswith("fast_")
    with open(path, encoding="utf-8") as file:
        work = globals()[task.removeprefix("fast_")]([json.loads(line)["text"] for line in file])
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    extra = result if task in ("small_model", "add_pipe", "roberta") else {}
    print(json.dumps({"seconds": seconds * extra.get("scale", 1), **extra}))
