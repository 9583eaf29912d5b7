import random
from pathlib import Path

import numpy as np
import pytest

import spacy_summ
from spacy_summ.corpora.corpus import write_rows
from spacy_summ.methods.coverage.method import Coverage
from spacy_summ.models.regressor import Weights, read_weights
from spacy_summ.pipeline.summarizer import find_summarizer
from spacy_summ.source import Mark, Source
from spacy_summ.training import worth

REPORT = (Path(__file__).parent.parent / "assets" / "report.md").read_text(encoding="utf-8")
LAKE = (
    "The lake supplies drinking water to three towns. A dam raised its level by nine metres. "
    "Fishing on the lake is allowed from May until the end of October."
)
LINKS = ["of", "in", "with", "from", "under", "behind", "near", "after", "before", "without", "for", "by"]


def texts(sources, query=None, **settings):
    summary = spacy_summ.summarize(sources, query, **{"lang": "en"} | settings)
    return [row["text"] for row in summary.to_dict()["sentences"]]


def made_up(choose, count):
    return ["".join(choose.choices("bdgklmaeiou", k=6)) for _ in range(count)]


def filler(count, seed=0):
    """Sentences that have the shape of prose and nothing in common."""
    choose = random.Random(seed)
    shape = "The {0} {5} a {1} was cleaned {6} {2} and {3} {7} all {4}."
    return " ".join(shape.format(*made_up(choose, 5), *choose.sample(LINKS, 3)) for _ in range(count))


def paged(*pages):
    starts = np.cumsum([0, *(len(page) + 2 for page in pages)]).tolist()
    return Source("\n\n".join(pages), marks=[Mark(at, "page", n) for n, at in enumerate(starts[:-1], 1)])


def test_a_report_gives_its_subject_revenue_and_conclusion_with_their_sections():
    rows = spacy_summ.summarize(REPORT, words=80).to_dict()["sentences"]
    assert {"Introduction", "Finances", "Conclusion"} <= {row["section"] for row in rows}
    assert any(row["text"].startswith("Revenue was £14.2 million") for row in rows)


@pytest.mark.parametrize("budget", [{"words": 50}, {"words": 370}, {"words": 1000}, {"sentences": 60}])
def test_no_budget_is_filled_with_headings_contents_or_references(budget):
    chosen = texts(REPORT, **budget)
    assert chosen
    assert not [
        text for text in chosen if any(sign in text for sign in ("#", "....", "Marsh", "Press", "41"))
    ]


def test_a_paper_gives_its_aim_and_result_and_not_its_road_map():
    aim = "In this paper, we propose a new method for finding leaks in a pipe from the noise of its pump."
    result = "We have shown that noise reveals leaks twice as early as a meter does."
    paper = (
        f"## 1 Introduction\n\n{filler(4)} {aim} Section 2 describes the method for finding leaks.\n\n"
        f"## 2 Method\n\n{filler(40, 1)}\n\n## 3 Conclusion\n\n{result} {filler(3, 2)}"
    )
    assert texts({"text": paper, "title": "Finding leaks by noise"}, words=45) == [aim, result]


def test_an_executive_summary_is_preferred_wherever_it_stands():
    gist = "Half of the buildings will need new heating within five years."
    text = f"# Foreword\n\n{filler(15)}\n\n# Executive summary\n\n{gist}\n\n# Survey\n\n{filler(30, 1)}"
    assert gist in texts(text, words=30)


def test_this_policy_needs_no_sentence_before_it():
    purpose = "This policy explains how staff claim the cost of travel."
    assert texts(f"{filler(1)} {purpose}", "How do staff claim the cost of travel?", words=11) == [purpose]


def test_a_contract_gives_its_payment_and_termination_clauses():
    duties, keys = (filler(12, seed).replace("was cleaned", "shall be cleaned") for seed in (2, 3))
    rent, notice = (
        "The tenant shall pay £900 each month.",
        "The tenant may end the lease on two months' notice.",
    )
    clauses = {
        "Premises": duties,
        "Rent": rent,
        "Repairs": filler(25, 1),
        "Termination": notice,
        "Keys": keys,
    }
    text = "\n\n".join(f"## {heading}\n\n{body}" for heading, body in clauses.items())
    assert {rent, notice} <= set(texts(text, words=150))


def test_a_list_keeps_a_heading_that_turns_its_sense_and_drops_a_neutral_one():
    items = "\n\n- Guests share their keys.\n- Guests light fires.\n\n# Lake\n\n" + LAKE
    assert texts("## Not allowed" + items, words=100)[:2] == ["## Not allowed", "- Guests share their keys."]
    assert texts("## Key findings" + items, words=100)[0] == "- Guests share their keys."


@pytest.mark.parametrize(
    "apparatus",
    [
        "## Further reading\n\n- The lake and the dam that raised the level of the lake. Hill Books.",
        "Bibliography\n\nDrinking water from the lake, by Ann Reed and Tom Hill.",
        "[1] A. Reed and T. Hill. Drinking water from the lake. In Proc. Lakes, pp. 3–9, 1998.",
        "Reed, A. (1998). The lake and its dam. Journal of Lakes, 4(2), 3–9.",
        "The lake 3\n\nThe dam 5\n\nDrinking water 9\n\nFishing on the lake 12",
        "Indicate by check mark whether the lake supplies drinking water. Yes ☒ No ☐",
        "†The authors were paid by the three towns that take water from the lake.",
        "This work was partly supported by a grant from the three towns.",
        "Tick the appropriate box if you have fished on the lake.",
        "## Acknowledgements\n\nWe thank the three towns for their drinking water.",
    ],
)
def test_apparatus_is_left_out_even_where_all_would_fit(apparatus):
    assert " ".join(texts(f"{LAKE}\n\n{apparatus}", words=200)) == LAKE


@pytest.mark.parametrize(
    "text",
    [
        "## References\n\nWe ask each person that we hire for two references, and we call both of them.",
        "## Contents\n\nThe box holds a rod and a net, and all of the hooks that you will need.",
        "The level fell in the drought, as Reed (1998, pp. 3–9) has shown in the Journal of Lakes.",
        "Check the box beside the gate for a permit before you fish.",
    ],
)
def test_prose_that_resembles_apparatus_is_kept(text):
    assert texts(f"{LAKE}\n\n{text}", words=200)[-1] == text.split("\n")[-1]


@pytest.mark.parametrize(
    ("lang", "prose", "heading"),
    [
        ("de", "Der See versorgt drei Städte mit Trinkwasser.", "Literaturverzeichnis"),
        ("es", "El lago abastece de agua potable a tres ciudades.", "7. Referencias"),
        ("zh", "这个湖为三个城镇提供饮用水。", "参考文献"),
    ],
)
def test_references_are_known_in_other_languages(lang, prose, heading):
    assert texts(f"{prose}\n\n## {heading}\n\nAnn Reed: Lago Orrin. Hill.", lang=lang, words=100) == [prose]


def test_a_cover_page_is_left_out_unless_the_question_is_about_it():
    printer = "Printed by Harbour Works, Port Alder."
    source = paged(f"Lake Survey\n\n{printer}", *(filler(8, seed) for seed in range(3)))
    assert printer not in texts(source, words=1000)
    assert texts(source, "Who printed it?", sentences=1) == [printer]


def test_references_are_known_where_only_the_other_headings_are_marked():
    assert " ".join(texts(f"## Lake\n\n{LAKE}\n\nReferences\n\nAnn Reed. The lake.", words=200)) == LAKE


def test_a_first_page_of_prose_is_no_cover():
    assert texts(paged(LAKE, filler(3), filler(3, 1)), words=1000)[0] in LAKE


def test_references_are_given_only_to_a_question_that_asks_for_them():
    assert "Okafor" in " ".join(texts(REPORT, "Which references does it cite?", words=40))
    assert "island ferries" not in " ".join(texts(REPORT, "passenger demand for island ferries", words=40))


def test_a_question_about_references_in_the_body_is_answered_from_the_body():
    answer = "Two references are needed from each applicant for a post."
    text = f"{LAKE} {answer}\n\n## Bibliography\n\nReed, A. (1998). The lake and its dam. Hill Press."
    chosen = " ".join(texts(text, "Which references are needed?", words=22))
    assert answer in chosen
    assert "Reed" not in chosen


def test_a_text_of_nothing_but_references_still_has_a_summary():
    assert texts("# References\n\nReed, A. (1998). The lake and its dam. Hill Press.", words=8)


def summarize_with(weights, text, **budget):
    nlp = spacy_summ.load("fast", **budget)
    find_summarizer(nlp)[1].method = Coverage(weights)
    return nlp(text)._.summary.text


def test_a_news_article_is_left_to_its_concepts(sample_news):
    shipped = read_weights("fast")
    text = "\n\n".join(f"## Day {day}\n\n{source.text}" for day, source in enumerate(sample_news))
    assert summarize_with(shipped, text, words=50) == summarize_with(
        shipped.without("document"), text, words=50
    )


def test_training_learns_a_cue_phrase(tmp_path):
    def text_and_gist(seed):
        choose = random.Random(seed)
        words = made_up(choose, 640)
        sentences = [" ".join(words[at : at + 16]).capitalize() + "." for at in range(0, 640, 16)]
        place = choose.randrange(40)
        sentences[place] = gist = f"Mark well {sentences[place].lower()}"
        return "\n\n".join(
            f"# Overview\n\n{' '.join(sentences[at : at + 10])}" for at in range(0, 40, 10)
        ), gist

    pairs = list(map(text_and_gist, range(40)))
    rows = [{"id": i, "documents": [text], "references": [gist]} for i, (text, gist) in enumerate(pairs)]
    write_rows(tmp_path / "marked.jsonl", rows)
    worth.main(["document", str(tmp_path / "marked.jsonl"), "--lang", "en", "-o", str(tmp_path / "own.npz")])
    learnt = Weights.from_bytes((tmp_path / "own.npz").read_bytes()).regressors
    assert "en opens mark well" in learnt["document_cues"].names
    shipped = read_weights("fast")
    text, gist = text_and_gist(99)
    assert summarize_with(Weights(shipped.signals, {**shipped.regressors, **learnt}), text, words=20) == gist
