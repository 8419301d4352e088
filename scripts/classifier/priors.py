"""What unlabelled posts tell about each word and pair, before any label is seen."""

from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from spacy_emotive.classifiers.pairs import PairTable
from spacy_emotive.training.reading import Reading, bags

from .descent import Examples, Network, Schedule

HIDDEN_TERMS = 150
MOST_POSTS_A_TERM = 6000
CLOZE_PLAN = Schedule(width=64, hidden=64, epochs=2, batch=1024, rate=0.005, vector_rate=0.15)
CONTEXT_WORDS = 6000
CONTEXT_WIDTH = 64


def cloze_vectors(
    corpus: Reading, emotions: tuple[str, ...], pair_table: PairTable, size: int
) -> np.ndarray:
    """Vectors learned by hiding one cue of a post, and guessing its emotion and its term."""
    random = np.random.default_rng(0)
    passages = corpus.passages
    order = random.permutation(len(corpus.cue_spans))
    owners = passages.edges.searchsorted(corpus.cue_spans[:, 0], "right") - 1
    picked = random.permutation(order[np.unique(owners[order], return_index=True)[1]])
    # A few emoji would otherwise be most of the lessons.
    seen: Counter[tuple[str, str]] = Counter()
    hidden = []
    for cue in picked.tolist():
        seen[corpus.cue_terms[cue]] += 1
        if seen[corpus.cue_terms[cue]] <= MOST_POSTS_A_TERM:
            hidden.append(cue)
    terms = [term for term, _ in seen.most_common(HIDDEN_TERMS)]
    columns = {term: column for column, term in enumerate(terms, len(emotions))}

    rows = passages.rows.copy()
    targets = np.zeros((len(passages.cues), len(emotions) + len(terms)), np.int8)
    owners = owners[hidden]
    for cue, owner in zip(hidden, owners.tolist(), strict=True):
        rows[slice(*corpus.cue_spans[cue])] = 0
        term = corpus.cue_terms[cue]
        targets[owner, emotions.index(term[0])] = 1
        targets[owner, columns.get(term, emotions.index(term[0]))] = 1
    without_cues = (passages.cues.sum(axis=(1, 2)) == 0).nonzero()[0]
    used = np.concatenate([owners, without_cues[: len(owners) // 3]])
    examples = Examples(
        bags(passages._replace(rows=rows), pair_table, size)[used],
        np.zeros((len(used), 0), np.float32),
        targets[used],
        np.ones((len(used), 1), np.float32),
    )
    no_prior = np.zeros((size, 1), np.float32)
    vectors = Network(no_prior, 0, targets.shape[1], CLOZE_PLAN, seed=0).fit(examples).vectors()
    return vectors / vectors[vectors.any(axis=1)].std()


def context_vectors(corpus: Reading, words: int, size: int) -> np.ndarray:
    """Vectors that put together the words which keep the same company (PPMI, then SVD)."""
    rows = corpus.passages.rows
    ones = np.ones(len(rows), np.float32)
    counts = sparse.csr_array((words, words), dtype=np.float32)
    for distance in (1, 2, 3):
        cells = (ones[distance:] / distance, (rows[:-distance], rows[distance:]))
        counts += sparse.csr_array(cells, shape=(words, words))
    contexts = np.argsort(-counts.sum(axis=0), kind="stable")[:CONTEXT_WORDS]
    joint = sparse.hstack([counts[:, contexts], counts.T.tocsr()[:, contexts]], format="coo")
    context_share = joint.sum(axis=0) ** 0.75 / (joint.sum(axis=0) ** 0.75).sum()
    expected = joint.sum(axis=1)[joint.row] * context_share[joint.col]
    joint.data = np.maximum(np.log(joint.data / expected), 0)
    left, strengths, _ = randomized_svd(joint.tocsr(), CONTEXT_WIDTH, random_state=0)
    vectors = np.zeros((size, CONTEXT_WIDTH), np.float32)
    vectors[:words] = normalize(left * np.sqrt(strengths)) * CONTEXT_WIDTH**0.5
    return vectors
