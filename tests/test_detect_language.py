import pytest

from spacy_summ.lang.detect import detect_language

ENGLISH = "The kettle boils fast, but the lid started to leak after a week of use."
GERMAN = "Der Wasserkocher ist schnell, aber der Deckel war schon nach einer Woche undicht."


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", ""),
        ("en", "😀 123 \0\ud800"),
        ("en", "Great jalapeño tacos"),
        ("en", "Try the pad thai at Luigi's!"),
        ("de", "Sehr gut"),
        ("es", "El puente del puerto está cerrado desde el lunes."),
        ("id", "Kerajaan itu runtuh karena perang yang panjang dengan negeri tetangga."),
        ("ms", "Jambatan itu ditutup kerana kerja pembaikan yang akan mengambil masa empat bulan."),
        ("ru", "Мост в порту закрыт с понедельника, и ремонт займёт четыре месяца."),
        ("he", "הגשר בנמל סגור מאז יום שני והתיקונים יימשכו ארבעה חודשים."),
        ("zh", "這個 iPhone 很好用"),
    ],
    ids=ascii,
)
def test_a_short_text_gets_its_language_or_english(lang, text):
    assert detect_language([text]) == lang


@pytest.mark.parametrize(("lang", "most", "rest"), [("en", ENGLISH, GERMAN), ("de", GERMAN, ENGLISH)])
def test_mixed_sources_get_the_language_of_most_wherever_they_stand(lang, most, rest):
    assert detect_language([rest] * 300 + [most] * 700) == lang
    assert detect_language([most, rest, most, most] * 5) == lang
