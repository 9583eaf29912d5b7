import pytest

from spacy_summ import read


@pytest.fixture
def parse(tmp_path):
    def parse(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name)

    return parse


HEAD = "From: Ana <ana@example.org>\nSubject: =?utf-8?q?Caf=C3=A9?=\nDate: Tue, 5 Mar 2024 09:00:00 +0100\n"
WROTE = "On Mon, 4 Mar 2024, Ben <ben@example.org> wrote:"
OUTLOOK = "From: Ben\nSent: Monday, March 4, 2024\nTo: Ana\nSubject: Plan"


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
def test_a_message_gives_its_decoded_text_subject_date_and_sender(parse, name):
    mime = "MIME-Version: 1.0\nContent-Type: text/plain; charset=iso-8859-2; format=flowed\n"
    (source,) = parse(name, f"{HEAD}{mime}Content-Transfer-Encoding: quoted-printable\n\nAsk=20\nMilo=B9.\n")
    assert (source.text, source.title, source.date) == ("Ask Miloš.", "Café", "2024-03-05T09:00:00+01:00")
    assert source.meta == {"from": "Ana <ana@example.org>"}


@pytest.mark.parametrize(
    "body",
    [
        f"We open in May.\n\n{WROTE}\n> We open in June.",
        f"{WROTE}\n> We open in June.\n\nWe open in May.",
        f"We open in May.\n\n________________________________\n{OUTLOOK}\n\nWe open in June.",
        f"We open in May.\n\n-----Original Message-----\n{OUTLOOK}\n\nWe open in June.",
        "We open in May.\n\nAm 04.03.2024 um 10:00 schrieb Ben Ott:\n> Im Juni.",
        "We open in May.\n\n-- \nAna Ruiz. We make the best coffee in the town.",
        "We open in May.\n\nBest regards,\nAna Ruiz\nManager, Café Ltd.\n555 0100",
        "We open in May.\n\nSent from my iPhone",
        "We open in May.\n\nThanks,\nAna\n\nDisclaimer: This email is confidential to its recipient.",
    ],
)
def test_quoted_replies_and_signatures_are_left_out(parse, body):
    assert parse("a.eml", f"{HEAD}\n{body}\n")[0].text == "We open in May."


@pytest.mark.parametrize(
    "body",
    [
        "Hi Ben,\n\nThanks, that works.\n\nWe will open the doors in May.",
        "Hi Ben,\n\nThanks, we open in May",
        "Hej Ben,\n\nTak for din mail. Det lyder godt.",
        "Two figures.\n\nData: 40 rows\n\nBoth are final.",
        "Bring:\n- cups\n- chairs",
        "Hi Ben,\nWarning: the mail server is down until Friday.",
        "The trip is booked.\n\nFrom: Lyon\nTo: Paris\n\nPlease be at the station by nine.",
    ],
)
def test_what_only_looks_like_a_signature_or_a_header_stays(parse, body):
    assert parse("a.eml", f"{HEAD}\n{body}\n")[0].text == body


def test_a_forward_keeps_the_forwarded_text(parse):
    body = f"See below.\n\n---------- Forwarded message ---------\n{OUTLOOK}\n\nWe open in June.\n"
    assert parse("a.eml", f"Subject: Fwd: Plan\n\n{body}")[0].text == "See below.\n\nWe open in June."


def test_a_message_in_html_loses_its_quotation_and_its_attachment(parse):
    message = f"""{HEAD}Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n
<div>We open in <s>April</s> May.</div><div>On Mon, 4 Mar 2024, Ben wrote:</div>
<blockquote type="cite">In June.</blockquote>
--b\nContent-Type: text/plain\nContent-Disposition: attachment\n\nA menu.\n--b--\n"""
    assert parse("a.eml", message)[0].text == "We open in May."


@pytest.mark.parametrize("name", ["a.mbox", "inbox"])
def test_a_mailbox_gives_a_source_for_each_message_with_text(parse, name):
    bodies = ["We open in May.", "> Only a quotation.", ">From then on we bake."]
    box = "".join(f"From ana@example.org Tue Mar  5 09:00:00 2024\n{HEAD}\n{body}\n\n" for body in bodies)
    assert [(source.id, source.text) for source in parse(name, box)] == [
        (f"{name}#1", "We open in May."),
        (f"{name}#3", "From then on we bake."),
    ]


def test_a_malformed_sender_or_date_does_not_lose_the_message(parse):
    (source,) = parse("a.eml", 'From: "Ana <ana@\nDate: soon\n\nWe open in May.')
    assert (source.text, source.date, source.meta) == ("We open in May.", None, {"from": '"Ana <ana@'})
