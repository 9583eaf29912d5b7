import json

from spacy_summ.corpora.corpus import read_corpus, write_rows
from spacy_summ.corpora.questions import QUESTION_CONVERTERS, Passage, Retriever


def converted(folder, name):
    write_rows(folder / "out.jsonl", QUESTION_CONVERTERS[name](folder))
    [item] = read_corpus(folder / "out.jsonl")
    return item, [item.sources[source].text[start:end] for source, start, end in item.evidence]


def test_the_retriever_passes_over_near_copies():
    texts = ["Otters eat fish in rivers", "Otters eat fish in cold rivers", "Otters sleep afloat"]
    pool = [Passage("", text) for text in [*texts, *(f"filler{n}" for n in range(20))]]
    assert Retriever(pool).fill("otters", pool[:1], 9) == [pool[2]]


def test_hotpot_marks_its_sentences_and_drops_yes_or_no(tmp_path):
    paragraphs = [{"title": "Mill", "text": "It is old.  It grinds rye."}]
    row = {
        "question": "What?",
        "paragraphs": paragraphs,
        "supporting_facts": {"title": ["Mill"], "sent_id": [1]},
    }
    rows = [row | {"id": "a", "answer": "rye"}, row | {"id": "b", "answer": "no"}]
    write_rows(tmp_path / "hotpot" / "test.jsonl", rows)
    item, evidence = converted(tmp_path, "hotpot_test")
    assert (item.id, item.answers, evidence) == ("a", ["rye"], [" It grinds rye."])


def test_qed_is_untokenized_and_its_answer_found_again(tmp_path):
    row = {
        "example_id": 7,
        "question_text": "who built it",
        "title_text": "Mill",
        "paragraph_text": "Orr ( a miller ) sold it . Orr built it .",
        "answer_type": "single_sentence",
        "answer_text": ["Orr"],
        "answer_spans": [[27, 30]],
    }
    for number in range(6):
        write_rows(tmp_path / "qed" / f"train-{number}.jsonl", [] if number else [row])
    item, _ = converted(tmp_path, "nq_train")
    assert (item.sources[0].text, item.evidence) == ("Orr (a miller) sold it. Orr built it.", [(0, 24, 27)])


def test_xquad_hides_the_answer_among_its_articles_paragraphs(tmp_path):
    question = {"id": "q", "question": "Wann?", "answers": [{"text": "1850", "answer_start": 5}]}
    paragraphs = [{"context": "Seit 1850.", "qas": [question]}, {"context": "Sie mahlt.", "qas": []}]
    (tmp_path / "xquad").mkdir()
    (tmp_path / "xquad" / "de.json").write_text(
        json.dumps({"data": [{"title": "Old_Mill", "paragraphs": paragraphs}]})
    )
    item, evidence = converted(tmp_path, "xquad_de_dev")
    assert ([source.title for source in item.sources], evidence) == (["Old Mill"] * 2, ["1850"])
