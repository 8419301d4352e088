"""One run of bootstrapping, from posts to a saved pipeline."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists
from spacy_emotive.posts import Post

from .checkpoint import Checkpoint
from .corpus import Corpus, read_corpus
from .encoder import EvidenceEncoder
from .folder import check_output, write_output
from .outcome import Outcome
from .paper import PaperJudge, UnigramEncoder
from .presets import Method, Settings
from .rounds import Judge, Progress, harvest, run_rounds
from .seeds import Start
from .tuning import Example, best_sizes, cut_lists
from .views import ViewsJudge

INHERITED = "Already listed."


def learn_lists(
    posts: Iterable[Post],
    output: Path,
    start: Start,
    settings: Settings,
    *,
    examples: list[Example] | None = None,
    on_round: Callable[[Progress], None] | None = None,
    on_scored: Callable[[int], object] = lambda _: None,
) -> Outcome:
    """Learn lists and save them as a pipeline. `examples` are for picking their sizes.

    on_scored: is told the size of each batch of texts that the model has read.
    """
    check_output(output, start.review)
    corpus, judge = prepare(posts, start, settings, on_scored)
    first = _first_lists(corpus, start)
    checkpoint = Checkpoint(output, _identity(corpus, start, settings))
    progress = checkpoint.load()
    if progress is None or progress.round > settings.rounds:
        progress = Progress(first)
    labelled = judge.label(harvest(corpus, first, start.classes)).sum(axis=0).tolist()
    outcome = Outcome(
        settings=settings,
        pool_size=corpus.pool_size,
        left_out=corpus.left_out,
        candidates=sum(hashtag not in first for hashtag in judge.candidates.hashtags),
        labelled=dict(zip(start.classes, labelled, strict=True)),
        views=judge.views,
        start=start,
        inherited=len(first) - len(start.seeds),
        resumed_after=progress.round,
    )
    if outcome.can_learn:
        for _ in run_rounds(corpus, judge, start.classes, progress, settings):
            checkpoint.save(progress)
            if on_round:
                on_round(progress)
        labels = judge.label(harvest(corpus, progress.lists, start.classes))
        outcome.near_misses = judge.near_misses(labels, progress)
    # Lists that have been checked against the posts, and lack nothing, are a result too.
    is_checked = outcome.can_learn and outcome.inherited
    if not (progress.round or is_checked or outcome.near_misses or start.review.verdicts):
        raise EmotiveError(outcome.why_nothing())
    lists = progress.lists
    if examples:
        outcome.tuned = best_sizes(lists, start.classes, examples, settings.tune_step)
        lists = cut_lists(lists, outcome.tuned)
    # What a person has to review comes before what was inherited.
    own = {tag: item for tag, item in lists.items() if item.round or tag in start.seeds}
    outcome.lists, outcome.rounds = own | lists, progress.round
    outcome.without_cue = _without_cue(list(outcome.learned), start.model)
    write_output(start, outcome.lists, outcome.near_misses, output)
    checkpoint.remove()
    return outcome


def prepare(
    posts: Iterable[Post],
    start: Start,
    settings: Settings,
    on_scored: Callable[[int], object] = lambda _: None,
) -> tuple[Corpus, Judge]:
    """Read the posts, once, in the way that the method needs."""
    if settings.method == Method.PAPER:
        corpus = read_corpus(posts, UnigramEncoder(), settings)
        return corpus, PaperJudge(corpus, start.classes, start.seeds, start.excluded, settings)
    encoder = EvidenceEncoder(start.model)
    corpus = read_corpus(posts, encoder, settings)
    return corpus, ViewsJudge(corpus, start, encoder, settings, on_scored)


def _first_lists(corpus: Corpus, start: Start) -> HashtagLists:
    """The seeds and the lists to extend, with their numbers of posts in this corpus."""
    totals = corpus.tagged.T @ corpus.in_pool.astype(int)
    counts = dict(zip(corpus.hashtags, totals.tolist(), strict=True))
    return {
        hashtag: item._replace(
            round=0,
            posts=int(counts.get(hashtag, 0)),
            reason=item.reason if hashtag in start.seeds else INHERITED,
        )
        for hashtag, item in (start.seeds | start.model.hashtags | start.seeds).items()
    }


def _without_cue(hashtags: list[str], model: Model) -> list[str]:
    ontology = Analyzer.from_model(replace(model, hashtags={}, classifier=None, own_only=False))
    return [analysis.text for analysis in ontology.pipe(hashtags) if not analysis.cues]


def _identity(corpus: Corpus, start: Start, settings: Settings) -> str:
    classifier = start.model.classifier
    parts = (
        corpus.digest(),
        sorted(corpus.promoted.items()),
        start.model.lexicon.to_json(),
        start.model.hashtags,
        classifier and hashlib.sha256(classifier.output_weights.tobytes()).hexdigest(),
        start.model.own_only,
        start.seeds,
        start.excluded,
        # A limit on rounds changes none of the rounds before it.
        replace(settings, rounds=0),
    )
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
