"""The context model gives one answer however it is run, and the package copes without it."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import spacy

from spacy_emotive import Analyzer, EmotiveError, data

WITHOUT_RUNTIME = """
import sys
sys.modules["onnxruntime"] = None
import spacy
from spacy_emotive import Analyzer, EmotiveError
nlp = spacy.blank("en")
nlp.add_pipe("emotive")
print(nlp("so scared")._.emotion, Analyzer()("so scared").feelings[0].own)
try:
    Analyzer.from_disk(sys.argv[1])
except EmotiveError as error:
    print(error)
"""


def test_it_fits_in_the_wheel():
    assert data.CONTEXT_CLASSIFIER.stat().st_size <= 25_000_000


def test_a_text_gets_the_same_answer_alone_in_a_batch_and_on_threads(bundled, sample_texts):
    alone = list(map(bundled, sample_texts))
    assert list(Analyzer(threads=3).pipe(sample_texts)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bundled, sample_texts)) == alone


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_used_model_runs_in_other_processes(bundled, sample_texts, method):
    texts = sample_texts[:40]
    expected = bundled.table(texts, feelings=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(bundled.table, texts, feelings=True).result(120) == expected


def test_a_link_or_a_line_break_changes_no_score(bundled):
    scores = bundled("so worried about the storm tonight").scores
    assert bundled("so worried about\nthe storm tonight https://example.org/a").scores == scores
    assert not any(bundled("https://example.org/sad").scores.values())


def test_a_saved_pipeline_keeps_its_model_and_its_settings(tmp_path):
    text = "My sister is terrified, and I am furious"
    for number, config in enumerate([{}, {"fast": True}, {"own_only": True, "threshold": 0.6}]):
        nlp = spacy.blank("en")
        nlp.add_pipe("emotive", config=config)
        nlp.to_disk(folder := tmp_path / str(number))
        expected = Analyzer(**config)(text)
        assert Analyzer.from_disk(folder)(text) == expected
        assert pickle.loads(pickle.dumps(spacy.load(folder)))(text)._.feelings == expected.feelings
    assert Analyzer.from_disk(tmp_path / "0", fast=True)(text) == Analyzer(fast=True)(text)


def test_without_the_runtime_the_fast_model_stands_in_with_one_warning(run_python, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive")
    nlp.to_disk(tmp_path)
    result = run_python("-c", WITHOUT_RUNTIME, tmp_path)
    assert result.stdout.startswith("fear None\n"), result.stderr
    assert "holds a context model" in result.stdout
    assert result.stderr.count("Python 3.15") == 1


def test_running_it_imports_no_pytorch(run_python):
    script = "import sys, spacy_emotive as s; s.Analyzer()('sad'); print('torch' in sys.modules)"
    assert run_python("-c", script).stdout.strip() == "False"


@pytest.mark.parametrize("settings", [{"threads": 0}, {"fast": "yes"}, {"own_only": 2}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(EmotiveError, match=next(iter(settings))):
        Analyzer(**settings)
