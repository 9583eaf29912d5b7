"""E-mail: one source for each message, with only what its sender wrote."""

import codecs
import email.policy
import mailbox
import re
import tempfile
from contextlib import closing
from dataclasses import replace
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from mailparser_reply import EmailMessage as ParsedThread
from mailparser_reply.constants import MAIL_LANGUAGES

from ..source import Source
from .blocks import join_blocks, one_line
from .decode import decode

_QUOTED_HTML = "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
_SIGNATURE_HTML = (
    "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id='Signature']"
)
_FORWARD = re.compile(r"\s*(fwd?|wg|tr|rv):", re.IGNORECASE)
_FORWARD_RULE = re.compile(r"(?m)^(-{2,} ?\w+ \w+ ?-{2,}|Begin forwarded message:|[_-]{20,})$")
_SIGNATURE_RULE = re.compile(r"(?m)^--$")
_SIGN_OFF = re.compile(r"(?m)^(?!.*, [a-z]+ [a-z]|.*[.?](?: |$))\S.{0,70}$")
_SENTENCE = re.compile(r"(?m)\b\w+ +[a-z]+ +\w+ +\w+[.!?]$")
_LEGAL_NOTICE = re.compile("intended|recipient|privileged", re.IGNORECASE)
_QUOTE_MARKS, _QUOTED_LINE = re.compile(r"(?m)^(> ?)+"), re.compile(r"(?m)^>.*")
_BLANK_LINES = re.compile(r"\n\s*\n")
_LONG_LINE, _SHIELD = re.compile(r"(?m)^(?=[^>\n].{400})"), "\u2060"
_FIELD = re.compile(r"(?m)^[>* ]*[^\W\d_]+ ?:")
# Python's parser of addresses fails on some malformed ones, and the sender is only shown.
_HEADERS = HeaderRegistry()
_HEADERS.map_to_type("from", UnstructuredHeader)  # type: ignore[arg-type]
_POLICY = email.policy.default.clone(header_factory=_HEADERS)
_MOST_SIGNATURE_LINES = 15


class Thread(ParsedThread):
    """Finds the same headers several times as fast, as it tries its patterns only where one can start."""

    @property
    def HEADER_REGEX(self) -> re.Pattern[str]:
        anywhere = super().HEADER_REGEX
        return re.compile(rf"(?=^|\n|-----)(?:{anywhere.pattern})", anywhere.flags)


def parse_mailbox(data: bytes, name: str, encoding: str | None) -> list[Source]:
    """Read each message of an mbox file. Its id is `name` and its number."""
    with tempfile.TemporaryDirectory() as folder:  # Python's mailboxes open nothing but paths.
        (path := Path(folder, "mbox")).write_bytes(data)
        with closing(mailbox.mbox(path)) as box:
            messages = [
                parse_message(box.get_bytes(key).replace(b"\n>From ", b"\nFrom "), encoding)
                for key in box.iterkeys()
            ]
    return [replace(one, id=f"{name}#{number}") for number, one in enumerate(messages, 1) if one.text]


def parse_message(data: bytes, encoding: str | None) -> Source:
    """Give the body without quoted replies and the signature. The subject is the title."""
    message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_POLICY)
    if not any(header in message for header in ("from", "to", "subject", "date")):
        raise ValueError("It has no e-mail headers. If it is plain text, name its --input-format.")
    subject, sender = (_header(message, name) for name in ("subject", "from"))
    date = getattr(message["date"], "datetime", None)
    text = _own_words(_body(message, encoding), is_forward=bool(_FORWARD.match(subject)))
    return Source(
        text, title=subject or None, date=date and date.isoformat(), meta={"from": sender} if sender else {}
    )


def _header(message: EmailMessage, name: str) -> str:
    return one_line(str(message.get(name, "")).encode(errors="surrogateescape").decode(errors="replace"))


def _body(message: EmailMessage, encoding: str | None) -> str:
    for part in filter(None, (message.get_body((kind,)) for kind in ("plain", "html"))):
        text = _text(part, encoding)
        if part.get_content_subtype() == "html":
            text = _from_html(text)
        elif str(part.get_param("format")).lower() == "flowed":
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{space}", text)
        if text.strip():
            return text
    return ""


def _text(part: Any, encoding: str | None) -> str:
    # Mail programs often call Windows-1252 by the name of one of its subsets.
    if encoding or part.get_content_charset() in (None, "us-ascii", "iso-8859-1", "unknown-8bit"):
        return decode(part.get_payload(decode=True), encoding)
    try:
        return part.get_content().replace("\r\n", "\n")
    except LookupError:
        raise ValueError(
            f"A message is in the unknown encoding {part.get_content_charset()!r}. Name its --encoding."
        ) from None


def _from_html(html: str) -> str:
    from .html_tree import tree_blocks, visible_tree

    root = visible_tree(html)
    for element in root.xpath(f"{_QUOTED_HTML} | {_SIGNATURE_HTML}"):
        element.clear(keep_tail=True)
        if element.tag == "blockquote":
            element.text = "> quoted"
    return join_blocks(block for block, _ in tree_blocks(root)).text


def _own_words(body: str, is_forward: bool) -> str:
    """Keep answers between quoted lines too. A forward is sent to be read, so it keeps what it quotes."""
    # The parser's time grows with the square of a run of blank lines, or of a line that starts like a header.
    body = _LONG_LINE.sub(_SHIELD, _BLANK_LINES.sub("\n\n", body))
    thread = Thread(text=body, languages=list(MAIL_LANGUAGES), keep_hyphen_lists=True).read()
    parts = []
    for reply in thread.replies:
        text = reply.full_body
        if not _is_header(reply.headers):
            text = reply.content
        elif not is_forward and not text.startswith(">"):
            break  # A quotation without ">" marks goes on to the end.
        text = (_QUOTE_MARKS if is_forward else _QUOTED_LINE).sub("", text)
        parts.append(_unsigned(_FORWARD_RULE.sub("", text), thread))
    return _BLANK_LINES.sub("\n\n", "\n\n".join(parts)).replace(_SHIELD, "").strip()


def _is_header(header: str) -> bool:
    """The parser takes "From: Lyon" and "To: Paris" for one. A real one has more detail."""
    fields = len(_FIELD.findall(header))
    has_detail = bool(re.search(r"@|\d:\d\d", header))
    return (
        header.endswith((":", "-----"))
        or fields >= 4
        or (fields >= 2 and has_detail)
        or (not fields and has_detail)
    )


def _unsigned(text: str, thread: Thread) -> str:
    """The parser takes any line that starts "Thanks," for a sign-off, so see that no sentence follows."""
    text = _SIGNATURE_RULE.split(text)[0].strip()
    for notice in thread.DISCLAIMERS_REGEX.finditer(text) if _LEGAL_NOTICE.search(text) else ():
        if _LEGAL_NOTICE.search(text[notice.start() :]) and "\n\n" not in text[notice.end() :]:
            text = text[: notice.start() + 1].strip()
            break
    for line in list(_SIGN_OFF.finditer(text))[-_MOST_SIGNATURE_LINES:]:
        is_last = line.start() > 0 and not _SENTENCE.search(text, line.start())
        if is_last and thread.SIGNATURE_REGEX.search(f"\n{line[0]}"):
            return text[: line.start()]
    return text
