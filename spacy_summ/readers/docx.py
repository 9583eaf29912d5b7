"""The text of a Word document, in the usual or the Strict form of Office Open XML."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lxml import etree

from ..source import Source
from .blocks import Block, join_blocks, opening_heading
from .docx_styles import Numbering, Styles, attribute, is_on
from .limits import check_archive, unreadable
from .notation import from_symbol_font, spell_formula, subscript, superscript

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Second copies of text boxes, the old place of moved text, phonetic guides, and former formatting.
_COPIES = ("{*}Fallback", "{*}moveFrom", "{*}rt", "{*}rPrChange", "{*}pPrChange")
_LONGEST_HEADING = 80
_SCRIPTS = {"superscript": superscript, "subscript": subscript}
_FORMULAS = {
    "sSup": ("power", "e", "sup"),
    "sSub": ("index", "e", "sub"),
    "sSubSup": ("both", "e", "sub", "sup"),
    "limLow": ("index", "e", "lim"),
    "f": ("fraction", "num", "den"),
    "rad": ("root", "e", "deg"),
}


def parse_docx(data: bytes) -> Source:
    """Keep the body's paragraphs as they read with all tracked changes accepted."""
    check_archive(data, ".docx")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            name = _related(archive, "")["officeDocument"]
            related = _related(archive, name)
            body = _part(archive, name).find("{*}body")
            styles = Styles(_part(archive, related.get("styles")))
            numbering = Numbering(_part(archive, related.get("numbering")))
    except (KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, etree.LxmlError):
        raise unreadable(".docx") from None
    if body is None:
        raise unreadable(".docx")
    _accept_changes(body)
    title = None
    has_headings = any(styles.heading_level(one) and styles.name(one) != "title" for one in body.iter("{*}p"))
    blocks: list[Block] = []
    lists_contents = False
    for paragraph, text in _paragraphs(body, styles):
        style, level = styles.name(paragraph), styles.heading_level(paragraph)
        marker = numbering.marker(
            styles.setting(paragraph, "numPr/{*}numId"), styles.setting(paragraph, "numPr/{*}ilvl")
        )
        # Only under a heading can a table of contents be told from the text.
        if not text or (re.fullmatch(r"toc \d", style) and not lists_contents):
            continue
        if not has_headings and _looks_like_heading(paragraph, text, styles):
            level = 1
        lists_contents = style.startswith("toc ") or (level > 0 and style != "title")
        title = title or (text if style == "title" else None)
        blocks.append(Block(marker + text, level, is_item=bool(marker)))
    return join_blocks(blocks, title=title or opening_heading(blocks))


def _looks_like_heading(paragraph: Any, text: str, styles: Styles) -> bool:
    """Many authors make a heading by setting a short line in bold."""
    if len(text) > _LONGEST_HEADING or text[-1] in ".,;:!?。" or _name(paragraph.getparent()) != "body":
        return False
    runs = (run for run in paragraph.iter("{*}r") if (run.findtext("{*}t") or "").strip())
    bold = [is_on(styles.look(run, paragraph).get("b", "off")) for run in runs]
    return bool(bold) and all(bold)


def _part(archive: zipfile.ZipFile, name: str | None) -> Any:
    if name is None:
        return etree.Element("none")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)


def _related(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """The parts that a part refers to, by their role."""
    folder, file = posixpath.split(name)
    index = posixpath.join(folder, "_rels", f"{file}.rels")
    return {
        link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
            posixpath.join("/", folder, link.get("Target", ""))
        ).lstrip("/")
        for link in _part(archive, index if index in archive.namelist() else None)
    }


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _accept_changes(body: Any) -> None:
    for element in list(body.iter("{*}del", *_COPIES)):
        parent = element.getparent()
        if parent is not None and _name(parent) in ("trPr", "ctrlPr"):  # a row or a part of an equation
            owner = parent.getparent()
            (owner if _name(parent) == "trPr" else owner.getparent()).clear()
        element.clear()
    for prompt in list(body.iter("{*}showingPlcHdr")):  # "Click here to enter text."
        if is_on(attribute(prompt)) and (control := next(prompt.iterancestors("{*}sdt"), None)) is not None:
            control.clear()


def _paragraphs(body: Any, styles: Styles) -> Iterator[tuple[Any, str]]:
    """A paragraph whose closing mark was deleted runs on into the next."""
    text = ""
    for paragraph in body.iter("{*}p"):
        for script, pieces in groupby(_pieces(paragraph, paragraph, styles), lambda piece: piece[0]):
            text += _SCRIPTS.get(script, str)("".join(piece for _, piece in pieces))
        mark = paragraph.find("{*}pPr/{*}rPr")
        is_deleted = mark is not None and any(_name(change) in ("del", "moveFrom") for change in mark)
        following = paragraph.getnext()
        if not is_deleted or following is None or _name(following) != "p":
            yield paragraph, re.sub("  +", " ", text).strip()
            text = ""


def _pieces(parent: Any, paragraph: Any, styles: Styles) -> Iterator[tuple[str, str]]:
    """Each run's vertical alignment and text. The paragraphs of a text box are not among them."""
    for element in parent:
        name = _name(element)
        if name == "oMath":
            yield "", _formula(element)
        elif name == "r":
            look = styles.look(element, paragraph)
            if not any(key in look and is_on(look[key]) for key in ("vanish", "strike", "dstrike")):
                text = "".join(_characters(child, look.get("rFonts") or "") for child in element)
                yield look.get("vertAlign") or "", text
        elif name not in ("pPr", "p"):
            yield from _pieces(element, paragraph, styles)


def _characters(element: Any, font: str) -> str:
    name = _name(element)
    if name == "t":
        return from_symbol_font(element.text or "", font)
    if name == "sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := attribute(element, "char") or ""):
        return from_symbol_font(chr(int(code, 16)), attribute(element, "font") or "")
    if name == "ruby":
        return "".join(text.text or "" for text in element.iter("{*}t"))
    return _CHARACTERS.get(name, "")


def _formula(element: Any) -> str:
    """Write an equation on one line."""
    if element is None:
        return ""
    name = _name(element)

    def part(name: str) -> str:
        return _formula(element.find(f"{{*}}{name}"))

    def sign(name: str, default: str) -> str:
        setting = element.find(f"*/{{*}}{name}")
        return default if setting is None else attribute(setting) or ""

    if name in _FORMULAS:
        kind, *parts = _FORMULAS[name]
        return spell_formula(kind, [part(name) for name in parts])
    if name == "nary":
        return f"{spell_formula('both', [sign('chr', '∫'), part('sub'), part('sup')])} {part('e')}"
    if name == "d":
        terms = map(_formula, element.findall("{*}e"))
        return sign("begChr", "(") + sign("sepChr", "|").join(terms) + sign("endChr", ")")
    if name == "acc":
        return part("e") + sign("chr", "\u0302")
    separator = {"func": " ", "mr": ", ", "m": "; ", "eqArr": "; "}.get(name, "")
    return (element.text or "") if name == "t" else separator.join(filter(None, map(_formula, element)))
