"""Plain-text spellings of what a document says by position or by font."""

import re

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_FIGURES = re.compile(r"(?:[-−–+=()\dn]|(?<=\d), ?(?=\d))+")
# Endings of ordinals and titles, bracketed citations and signs such as ® read the same on the line.
_SAME_ON_THE_LINE = re.compile(r"st|nd|rd|th|e|er|re|ère|ème|me|lle|o|º|ª|TM|SM|\[.*\]|[\W_]*")
# Adobe's Symbol font from code 0x20 and from 0xA0. Its pieces of tall brackets have no use in a line.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SYMBOL = dict([*enumerate(_SYMBOL_LOW, 0x20), *enumerate(_SYMBOL_HIGH, 0xA0), (0xF1, "⟩"), (0xF2, "∫")])
_WINGDINGS = {0x4A: "☺", 0x4C: "☹", 0x6C: "●", 0x6E: "■", 0x6F: "☐", 0x76: "•", 0x78: "☒", 0xA7: "▪"}
_WINGDINGS |= {0xA8: "☐", 0xD8: "•", 0xDF: "←", 0xE0: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"}
_PRIVATE_USE = 0xF000  # Office stores a symbol font's characters at this offset, or at none.


def superscript(text: str) -> str:
    """Spell raised text so that it cannot fuse with what it follows: 10⁶, 2^k, e^(x+y), but 1st."""
    core = text.strip()
    if _SAME_ON_THE_LINE.fullmatch(core) and core not in ("+", "-", "−"):
        return text
    return text.replace(core, core.translate(_RAISED) if _FIGURES.fullmatch(core) else f"^{grouped(core)}")


def subscript(text: str) -> str:
    """Spell lowered text: CO₂, x_i."""
    core = text.strip()
    if not any(map(str.isalnum, core)):
        return text
    is_figures = _FIGURES.fullmatch(core) and "n" not in core
    return text.replace(core, core.translate(_LOWERED) if is_figures else f"_{grouped(core)}")


def grouped(term: str) -> str:
    """Put brackets around a term of a formula unless it is one word or number."""
    return term if re.fullmatch(r"[\w.]*|\([^()]*\)", term) else f"({term})"


def spell_formula(kind: str, parts: list[str]) -> str:
    """Write one construct of Word's equations or MathML on a line. Any other `kind` runs its parts on."""
    match kind, parts:
        case "power", [base, power]:
            return base + superscript(power)
        case "index", [base, index]:
            return base + subscript(index)
        case "both", [base, index, power]:
            return base + subscript(index) + superscript(power)
        case "fraction", [above, below]:
            return f"{grouped(above)}/{grouped(below)}"
        case "root", [base, degree]:
            return f"{superscript(degree)}√{grouped(base)}"
        case "square root", _:
            return f"√{grouped(''.join(parts))}"
    return "".join(parts)


def from_symbol_font(text: str, font: str) -> str:
    """Give the characters that Symbol or Wingdings shows for `text`. Other fonts show it as it is."""
    if (table := {"symbol": _SYMBOL, "wingdings": _WINGDINGS}.get(font.lower())) is None:
        return text
    codes = (ord(character) for character in text)
    return "".join(
        table.get(code & 0xFF, " " if code & 0xFF == 0x20 else "\ufffd")
        if code & ~0xFF in (0, _PRIVATE_USE)
        else chr(code)
        for code in codes
    )
