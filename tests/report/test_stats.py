import numpy as np
import pytest
from scipy import stats as reference

from spacy_emotive.report import stats
from spacy_emotive.report.jumps import find_jumps


@pytest.mark.parametrize(("hits", "posts"), [(0, 1), (1, 1), (3, 29), (500, 1_000_000)])
def test_intervals_match_scipy(hits, posts):
    expected = reference.binomtest(hits, posts).proportion_ci(method="wilson")
    assert stats.wilson(hits, posts)[1:] == pytest.approx(tuple(expected), abs=1e-7)


def test_p_matches_fishers_exact_test():
    log_p = stats.log_p_of_excess(np.array([12]), np.array([40]), 62, 540)
    expected = reference.fisher_exact([[12, 28], [50, 450]], alternative="greater").pvalue
    assert np.exp(log_p[0]) == pytest.approx(expected)


@pytest.mark.parametrize("table", [(2400, 5000, 1950, 5000), (3, 40, 50, 200), (0, 9, 0, 9)])
def test_a_comparison_gives_the_true_p_whatever_the_size_of_the_difference(table):
    hits, posts, other_hits, other_posts = table
    found = stats.compare(counts_of(hits, posts), counts_of(other_hits, other_posts))
    cells = [[hits, posts - hits], [other_hits, other_posts - other_hits]]
    tails = [reference.fisher_exact(cells, side).pvalue for side in ("less", "greater")]
    assert found.p.item() == pytest.approx(min(2 * min(tails), 1), rel=1e-6, abs=0)


def test_the_interval_of_a_difference_matches_newcombes_own_example():
    found = stats.compare(counts_of(56, 70), counts_of(48, 80))
    figures = (found.difference.item(), found.low.item(), found.high.item())
    assert figures == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def counts_of(hits, posts):
    return stats.Counts(np.array([posts]), np.array([[hits]]))


def test_steady_moods_seldom_give_a_jump():
    rng = np.random.default_rng(0)
    alarms = 0
    for _ in range(100):
        posts = rng.poisson(rng.choice([0, 3, 40, 200], 40))
        hits = rng.binomial(posts[:, None], [0.01, 0.1, 0.4])
        alarms += bool(find_jumps(stats.Counts(posts, hits)))
    assert alarms <= 5


def jumps_in(hits, posts):
    counts = stats.Counts(np.full(len(hits), posts), np.array(hits)[:, None])
    return [(jump.start, jump.end) for jump in find_jumps(counts)]


def test_a_large_jump_hides_no_smaller_one():
    assert jumps_in([5] * 10 + [90] * 6 + [5] * 10 + [25] + [5] * 5, 100) == [(10, 16), (26, 27)]


def test_the_first_and_last_steps_can_jump():
    assert jumps_in([40] + [5] * 10 + [40], 100) == [(0, 1), (11, 12)]


def test_in_a_huge_corpus_a_ripple_is_no_jump_and_a_jump_keeps_its_bounds():
    hits = [5000] * 5 + [6000] + [5000] * 5 + [30_000] * 3 + [5000] * 6
    assert jumps_in(hits, 50_000) == [(11, 14)]


def test_one_early_post_does_not_date_a_jump():
    posts = np.array([1, 0, 2, 100] + [100] * 20)
    hits = np.array([1, 0, 0, 30] + [3] * 20)
    (jump,) = find_jumps(stats.Counts(posts, hits[:, None]))
    assert (jump.start, jump.end) == (3, 4)


def test_an_ordinary_time_is_no_jump_beside_a_trough():
    assert jumps_in([20] * 14 + [2] * 7 + [60] * 3, 100) == [(21, 24)]
