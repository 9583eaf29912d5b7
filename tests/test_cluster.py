"""The equations of Wahib et al., and the cluster preset."""

import math
from itertools import combinations

import numpy as np
import pytest

import spacy_summ
from spacy_summ.methods import histogram
from spacy_summ.methods.cluster import cluster_weights, sidekick_scores
from spacy_summ.methods.histogram import histogram_clusters, similar_pairs
from spacy_summ.signals.distribution import term_weights
from spacy_summ.text.arrays import offsets_of
from spacy_summ.text.table import Bag

FLOOD = [
    "The river flooded the town. Farmers lost their crops.",
    "The river flooded the town and the railway station overnight. The mayor resigned.",
    "Farmers lost crops and cattle. A river flooded a small town.",
]


def bag_of(*sentences):
    """Each letter of a sentence is a term."""
    rows = [
        (i, ord(term), text.count(term)) for i, text in enumerate(sentences) for term in sorted(set(text))
    ]
    sentence, term, counts = np.array(rows).T
    return Bag(sentence, term, counts, offsets_of(sentence, len(sentences)), sentence * 256 + term, 256)


def clusters(*sentences):
    return histogram_clusters(bag_of(*sentences), threshold=0.4, min_ratio=0.7, epsilon=0.3).tolist()


def plain_clusters(sentences):
    """The rule as the paper words it, pair by pair."""

    def ratio(members):
        pairs = [2 * len(a & b) / (len(a) + len(b)) >= 0.4 for a, b in combinations(members, 2)]
        return sum(pairs) / len(pairs) if pairs else 1

    groups, labels = [], []
    for terms in map(set, sentences):
        options = [(ratio([*group, terms]), len(group), -i, ratio(group)) for i, group in enumerate(groups)]
        options = [
            (new, *rest) for new, *rest, old in options if new >= old or (new > 0.7 and old - new < 0.3)
        ]
        labels.append(-max(options)[2] if options else len(groups))
        groups += [] if options else [[]]
        groups[labels[-1]].append(terms)
    return labels


def test_similarity_is_dice_over_distinct_terms():
    [(_, later, other, similarity)] = similar_pairs(bag_of("abcc", "bcde", "exyz"), 0.3)
    assert (later.tolist(), other.tolist()) == ([1], [0])
    assert similarity == pytest.approx([2 * 2 / (3 + 4)])


def test_a_similarity_of_exactly_the_threshold_counts():
    assert clusters("ab", "acd") == [0, 0]
    assert clusters("ab", "acde") == [0, 1]


def test_a_sentence_joins_while_the_histogram_ratio_stays_above_the_minimum():
    assert clusters("ab", "bc", "cd") == [0, 0, 1]  # 2 of 3 pairs
    assert clusters("ab", "bc", "bc", "cd") == [0, 0, 0, 0]  # 5 of 6


def test_the_highest_new_ratio_wins_and_then_the_larger_cluster():
    assert clusters("ab", "bc", "bc", "xy", "cx")[-1] == 1
    assert clusters("ab", "xy", "xy", "ax")[-1] == 1


def test_a_perfect_cluster_of_six_admits_an_unrelated_sentence():
    assert clusters(*["ab"] * 5, "xy")[-1] == 1  # 10 of 15 pairs
    assert clusters(*["ab"] * 6, "xy")[-1] == 0  # 15 of 21


@pytest.mark.parametrize("seed", range(3))
def test_clustering_in_blocks_equals_the_rule_pair_by_pair(monkeypatch, seed):
    monkeypatch.setattr(histogram, "BLOCK_CELLS", 700)
    random = np.random.default_rng(seed)
    sentences = ["".join(random.choice(list("aaabbcdefghijk"), random.integers(1, 6))) for _ in range(90)]
    assert clusters(*sentences) == plain_clusters(sentences)


def test_cluster_weight_is_equation_5():
    bag, labels = bag_of("aab", "ab", "ac"), np.array([0, 0, 1])  # a 4 times, b twice, c once
    assert cluster_weights(bag, labels, min_count=2) == pytest.approx([math.log(5 * 3), math.log(5)])
    assert cluster_weights(bag, labels, min_count=10) == pytest.approx([math.log(5 * 3), math.log(5 * 2)])


def test_sidekick_by_hand():
    bag, labels = bag_of("ab", "ab", "ac", "az"), np.array([0, 0, 0, 1])
    # Densities are 1.5, 1.5, 1 and 0. Both clusters hold a; b is twice in one, c and z once.
    density = np.array([1, 1, 2 / 3, 0])
    keyword = np.array([2, 2, 1, 1]) * math.log(2) / 2
    scores = sidekick_scores(bag, labels, threshold=0.4, density_weight=0.2)
    assert scores == pytest.approx(0.2 * density + 0.8 * keyword)


def test_equation_6_orders_terms_as_the_papers_table_3():
    # Table 1's three paragraphs: a letter for each term of Table 3, and a capital for each other word.
    bag = bag_of("kmobrABCDEFGHIJKLMNO", "pkrpANOPQRSTUVWXY", "bkbJSZABCDEFG")
    weight = dict(zip(map(chr, bag.term), term_weights(*bag[:3], np.zeros(3, dtype=int)), strict=True))
    kpk, kriminal, bareskrim, masalah, kapolri, pihak = map(weight.get, "krbmop")
    assert kpk > kriminal > bareskrim > masalah == kapolri > pihak


def test_the_local_distribution_pick_by_hand():
    doc = spacy_summ.load("cluster")("Rivers flood towns. Rivers flood.")
    # r = 3/5, 2/5. A shared term has χ² = 1/6 / 2 and p/P = 1; "towns" has χ² = 2/3 and p/P = 1/2.
    shared, single = math.log2(1 + 1 / (1 + 1 / 12)), math.log2(1 + math.log2(1.5) / (1 + 2 / 3))
    scores = [sentence._.summ_score for sentence in doc._.summ_sentences]
    assert scores == pytest.approx([(2 * shared + single) / 3 / shared, 1])
    assert doc._.summary.text == "Rivers flood."


@pytest.mark.parametrize("pick", ["distribution", "sidekick"])
def test_the_summary_takes_one_sentence_from_each_cluster_in_their_order(pick):
    nlp = spacy_summ.load("cluster", config={"components.summarizer.method.pick": pick})
    doc = nlp(spacy_summ.make_doc(nlp, FLOOD))
    assert [sentence._.summ_cluster for sentence in doc._.summ_sentences] == [0, 1, 0, 2, 1, 0]
    assert [sentence._.summ_cluster for sentence in doc._.summary] == [0, 1, 2]


def test_a_query_brings_its_cluster_forward():
    summary = spacy_summ.summarize(FLOOD, "Who is the mayor?", sentences=1, preset="cluster", lang="en")
    assert summary.text == "The mayor resigned."


@pytest.mark.parametrize(
    "text", ["It is. So it is.", "Yes.", "The same river. " * 5000, "a" * 100_000], ids=range(4)
)
def test_degenerate_input_gives_a_summary(text):
    doc = spacy_summ.load("cluster")(text)
    assert doc._.summary.text
    assert all(math.isfinite(sentence._.summ_score) for sentence in doc._.summ_sentences)


def test_an_unknown_pick_is_refused():
    with pytest.raises(ValueError, match="Unknown pick 'first'"):
        spacy_summ.load("cluster", config={"components.summarizer.method.pick": "first"})
