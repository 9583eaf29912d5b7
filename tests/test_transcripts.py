"""Captions and plain transcripts: who says what, and when."""

import pytest

import spacy_summ
from spacy_summ.readers.captions import parse_captions
from spacy_summ.text.speakers import find_turns


def heard(source):
    """The kind, and the speaker and time of every sentence."""
    summary = spacy_summ.summarize(source, ratio=1.0, lang="en")
    return summary.kind, [(row["speaker"], row["time"]) for row in summary.to_dict()["sentences"]]


def said(text):
    turns = find_turns(text, "en")
    ends = [turn.start for turn in turns[1:]] + [len(text)]
    return [
        (turn.name, turn.time, text[turn.speech : end].strip())
        for turn, end in zip(turns, ends, strict=False)
    ]


def vtt(*cues):
    blocks = [f"00:{5 * i:02}.500 --> 00:{5 * i + 5:02}.000\n{cue}" for i, cue in enumerate(cues)]
    return parse_captions("\n\n".join(["WEBVTT", *blocks]), "vtt")


@pytest.mark.parametrize(
    ("form", "is_timed"),
    [
        ("{name}: {speech}\n", False),
        ("**{name}:** {speech}\n\n", False),
        ("**{name}**: {speech}\r\n", False),
        ("{name}:\n{speech}\n\n", False),
        ("{name}\n{speech}\n\n", False),
        ("[00:01:{second}] {name}: {speech}\n", True),
        ("{name} (1:{second}): {speech}\n", True),
        ("{name} [01:{second}]:\n{speech}\n\n", True),
        ("{name}   1:{second}\n{speech}\n\n", True),
        ("[{name}] 00:01:{second}\n{speech}\n\n", True),
        ("00:01:{second}\n{name}: {speech}\n", True),
        ("00:01:{second} {name}\n{speech}\n", True),
        ("0:1:{second}.0 --> 0:1:59.5\n{name}\n{speech}\n", True),
        ("00:01:{second}\t{name}:\t{speech}\n", True),
        ("00:01:{second} From {name} to Everyone:\n\t{speech}\n", True),
        ("3/12/24, 9:{second}\u202fPM - {name}: {speech}\n", False),
        ("\u200e[12.03.2024, 09:{second}:05] {name}: {speech}\n", False),
        ("{name}  9:{second} AM\n{speech}\n", False),
    ],
)
def test_each_layout_gives_the_speakers_their_words_and_times(form, is_timed):
    turns = [("Ida de Wit", 10, "Shall we move the fair?"), ("kai", 20, "I see one problem: rain.")]
    turns += [("Ida de Wit", 30, "Then we need a tent."), ("kai", 40, "We have one.")]
    text = "".join(form.format(name=name, second=second, speech=speech) for name, second, speech in turns)
    assert said(text) == [(name, 60 + second if is_timed else None, speech) for name, second, speech in turns]


def test_nicknames_in_angle_brackets_are_speakers():
    assert said("[10:02] <ida> the build is red\n[10:03] <@kai> on it\n")[1] == ("kai", 603, "on it")


@pytest.mark.parametrize(
    "text",
    [
        "Latency: the time that a request takes.\nThroughput: requests served in a second.",
        "Objective: We test a drug.\nMethods: We gave it to mice.\nResults: They lived.",
        "Problem: It leaks.\nSolution: Seal it.\nProblem: It creaks.\nSolution: Oil it.\n",
        "The rule is simple: pay first.\n\nThere is a catch: no refunds.\n\nThe rule is simple: ask first.",
        "Parameters\nThe path that you open.\n\nReturns\nYour file.\n\nParameters\nA mode.\n\nReturns\nNone.",
        "Spring\nIt floods.\n\nAutumn\nIt falls.\n\nSpring\nIt floods again.\n\nAutumn\nIt is dry.",
        "The train leaves at\n10:30 from the north platform and\n11:45 from the south.",
    ],
)
def test_prose_with_colons_or_headings_has_no_speakers(text):
    assert find_turns(text, "en") == []


def test_what_only_may_be_a_label_is_credited_to_no_one():
    text = (
        "Ida: We start.\nKai: Yes.\nthe man at the back: I object.\nIda: Noted.\nNote: Kai left.\nIda: Bye."
    )
    assert [name for name, *_ in said(text)] == ["Ida", "Kai", None, "Ida", None, "Ida"]


def test_a_colon_in_a_wrapped_line_starts_no_turn():
    text = "Ida: We looked and\nthe trouble is this: it rains\nall May.\n\nKai: So?\n\nIda: So we wait."
    assert [name for name, *_ in said(text)] == ["Ida", "Kai", "Ida"]


def test_namesakes_are_told_apart_by_what_follows_in_brackets():
    text = "Alex (Sales): Up.\nAlex (Legal): Down.\nBo (Chair): Well?\nAlex (Sales): Up.\nBo: Fine."
    assert [name for name, *_ in said(text)] == ["Alex (Sales)", "Alex (Legal)", "Bo", "Alex (Sales)", "Bo"]


def test_a_chat_notice_belongs_to_no_one():
    text = (
        "1/2/24, 09:10 - Ida: hi\n1/2/24, 09:11 - Kai left\n1/2/24, 09:12 - Bo: oh\n1/2/24, 09:13 - Ida: yes"
    )
    assert [name for name, *_ in said(text)] == ["Ida", None, "Bo", "Ida"]


def test_timestamps_alone_give_times_and_make_talk():
    text = "0:05\nBread needs flour and water.\n0:12\nKnead it for ten minutes.\n1:02:03\nThen bake it well."
    assert heard(text) == ("talk", [(None, 5), (None, 12), (None, 3723)])


def test_zoom_cues_are_joined_into_turns_and_an_unnamed_cue_is_no_ones():
    source = vtt(
        "Ida | Ops (host): We ship", "Ida | Ops (host): in May. Is it ready?", "Not at all.", "kai: It is."
    )
    assert source.text == "Ida | Ops (host): We ship in May. Is it ready?\n\nNot at all.\n\nkai: It is."
    assert heard(source)[1] == [
        ("Ida | Ops (host)", 0.5),
        ("Ida | Ops (host)", 5.5),
        (None, 10.5),
        ("kai", 15.5),
    ]


def test_each_voice_of_a_cue_keeps_its_own_words():
    source = vtt("<v Wit, Ida>Is R&amp;D\nin? It is < 5.</v> <v.loud Kai><i>Yes</i>.</v>", "Maybe.")
    assert source.text == "Wit, Ida: Is R&D in? It is < 5.\n\nKai: Yes.\n\nMaybe."


def test_a_name_given_once_holds_until_the_voice_changes():
    cues = ["IDA: We ship", "in May.", "KAI: Too soon,", "I think.", "IDA: No.", ">> Who knows?", "[Music]"]
    assert vtt(*cues).text == "IDA: We ship in May.\n\nKAI: Too soon, I think.\n\nIDA: No.\n\nWho knows?"


def test_rolling_captions_say_each_line_once():
    source = vtt(
        " \nfirst<00:00:01.000><c> mix</c>", "first mix\n ", "first mix\nthe flour", "the flour\nand salt"
    )
    assert source.text == "first mix the flour and salt"
    assert [mark.value for mark in source.marks] == [0.5, 10.5, 15.5]


def test_captions_without_stops_are_cut_at_pauses():
    words = "one two three four five six seven eight"
    times = [
        "00:00:01,000 --> 00:00:03,000",
        "00:00:03,000 --> 00:00:05,000",
        "00:00:09,000 --> 00:00:11,000",
    ]
    source = parse_captions(
        "\n".join(f"{i}\n{time}\n{words} {i}\n" for i, time in enumerate(times, 1)), "srt"
    )
    assert heard(source) == ("talk", [(None, 1), (None, 9)])


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("Just some prose.", "vtt", "not valid VTT"),
        ("Just some prose.", "srt", "not valid SRT"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nHi.\n\n00:03.000 -> 00:04.000\nLost.", "vtt", "line 6"),
    ],
)
def test_broken_captions_are_refused(text, kind, cause):
    with pytest.raises(ValueError, match=cause):
        parse_captions(text, kind)


def test_spaces_on_the_line_between_two_cues_still_part_them():
    text = "\nWEBVTT\n \n1\n00:01.000 --> 00:02.000\nWe ship \n \n2\n00:02.000 --> 00:03.000\nin May."
    assert parse_captions(text, "vtt").text == "We ship in May."
