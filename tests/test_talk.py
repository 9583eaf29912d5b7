"""What is quoted of a meeting: passages, decisions and action items."""

import json
import subprocess
from pathlib import Path

import pytest

from spacy_summ import read, summarize
from spacy_summ.corpora import calls

CALL = Path(__file__).parent.parent / "assets" / "call.vtt"
SMALL_TALK = (
    "Ida: The weather was fine on the coast.\nKai: The ferry was late again.\nIda: The cafe was shut.\n"
)


def rows(summary):
    return [(row["speaker"], row["time"], row["text"]) for row in summary.to_dict()["sentences"]]


@pytest.mark.parametrize(
    "question",
    ["What was decided?", "List the key decisions.", "What did they agree on?", "Any conclusions?"],
)
def test_a_question_for_decisions_gets_them_and_nothing_else(question):
    summary = summarize(read(CALL), question)
    decision = "Noor Haddad: Then we agree to open on Sundays and close on Mondays from November."
    assert (summary.answered, rows(summary)) == (True, [("Noor Haddad", 125.0, decision)])


@pytest.mark.parametrize(
    "question",
    [
        "What are the action items?",
        "Next steps?",
        "Who is doing what?",
        "What did Petra agree to do?",
        "to-dos",
    ],
)
def test_a_question_for_actions_gets_the_promise_with_its_owner(question):
    summary = summarize(read(CALL), question, words=14)
    assert summary.answered
    assert [row[:2] for row in rows(summary)] == [("Petra Lind", 150.0)]


@pytest.mark.parametrize(
    "line",
    [
        "We have not decided on the colour of the van.",
        "If we agree on the red van, the price rises.",
        "Have we decided on the colour of the van?",
        "Okay, let's move on to the colour of the van.",
    ],
)
def test_what_is_denied_supposed_asked_or_procedure_is_no_decision(line):
    assert summarize(f"{SMALL_TALK}Kai: {line}", "What was decided?", words=20).answered is False


def test_a_proposal_is_a_decision_only_if_someone_assents():
    text = f"{SMALL_TALK}Kai: We should rent the red van.\nIda: "
    assert summarize(text + "Sounds good.", "What was decided?").text == "Kai: We should rent the red van."
    assert summarize(text + "Red vans are dear.", "What was decided?").answered is False


def test_sharing_a_screen_is_no_action_item():
    assert summarize(f"{SMALL_TALK}Kai: I will share my screen now.", "Action items?").answered is False


def test_an_answer_comes_with_the_question_that_prompted_it():
    text = f"{SMALL_TALK}Ida: What about the old boiler?\nKai: It leaks brown water into the cellar pump.\n"
    assert "old boiler? Kai: It leaks" in summarize(text, "cellar pump water", words=16).text


def test_a_sentence_that_the_transcriber_broke_is_quoted_whole():
    text = f"{SMALL_TALK}Kai: The cellar pump failed.\nIda: Mm-hmm.\nKai: because its fuse had melted.\n"
    quoted = summarize(text, "melted fuse", words=12).text
    assert quoted == "Kai: The cellar pump failed. Kai: because its fuse had melted."


def test_a_whole_call_gives_its_purpose_and_decision_without_housekeeping():
    summary = summarize(read(CALL), words=65)
    assert summary.kind == "talk"
    assert "winter opening hours" in summary.text
    assert "open on Sundays" in summary.text
    assert not any(words in summary.text for words in ("hear me", "Yeah", "Mm-hmm", "Bye"))
    assert all(speaker for speaker, _, _ in rows(summary))


@pytest.mark.parametrize("question", [None, "What was decided?", "How many visitors came?"])
def test_budgets_are_exact(question):
    sources = read(CALL)
    for count in (1, 2, 5):
        assert len(summarize(sources, question, sentences=count)) == count
    for words in (3, 15, 40):
        assert 0 < len(summarize(sources, question, words=words).text.split()) <= words


def test_calls_are_converted_with_lettered_speakers(tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    notes = {"highlights": {"a": [{"highlight": "Sundays"}]}, "action_items": [{"action": "Send the rota"}]}
    for series in ("library", "acdt", "acde"):
        folder = clone / calls.FOLDER / series / "1"
        folder.mkdir(parents=True)
        (folder / "transcript_corrected.vtt").write_text(CALL.read_text() * 30)
        (folder / "tldr.json").write_text(json.dumps(notes))
    git = ["git", "-C", clone, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Add calls"], ["rev-parse", "HEAD"]):
        commit = subprocess.run([*git, *command], check=True, capture_output=True, text=True).stdout.strip()
    monkeypatch.setattr(calls, "COMMIT", commit)
    assert calls.main([str(tmp_path / "corpus"), "--repository", str(clone)]) == 0
    train, test = (json.loads((tmp_path / "corpus" / f"{name}.jsonl").read_text()) for name in calls.SERIES)
    assert (train["id"], test["id"], train["references"]) == (
        "library/1",
        "acdt/1",
        ["Sundays. Send the rota"],
    )
    assert "Can everyone hear me?\n\nSpeaker B: Yeah.\n\nSpeaker A: How did" in train["documents"][0]["text"]


def test_a_condition_is_quoted_with_its_consequence():
    text = f"{SMALL_TALK}Kai: If the cellar pump fails again. The archive floods.\n"
    assert summarize(text, "cellar pump", words=11).text.endswith("fails again. The archive floods.")
