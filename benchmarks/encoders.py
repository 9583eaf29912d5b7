"""The ONNX int8 encoder beside the same model in torch float32, on one thread.

    python benchmarks/encoders.py corpus/duc2004.jsonl
    python benchmarks/encoders.py corpus/multiling_fr.jsonl --lang fr

Both encoders get each set's sentences in turn, in batches sorted by length, after one set to warm up.
"""

from pathlib import Path

from common import make_parser, print_machine, print_table, timed

from spacy_summ import load, make_doc
from spacy_summ.corpora.corpus import read_corpus
from spacy_summ.encoders.onnx_encoder import MULTILINGUAL, make_onnx_encoder
from spacy_summ.encoders.transformer_encoder import make_transformer_encoder
from spacy_summ.text.arrays import unit_length


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--sets", type=int, default=10, help="how many sets to time")
    args = parser.parse_args()
    nlp = load("cluster", lang=args.lang)
    docs = (nlp(make_doc(nlp, item.sources)) for item in read_corpus(args.corpus)[: args.sets + 1])
    warm_up, *sets = ([" ".join(span.text.split()) for span in doc._.summ_sentences] for doc in docs)
    if not sets:
        parser.error("Give a corpus of two sets or more.")
    model = "sentence-transformers/all-MiniLM-L6-v2" if args.lang == "en" else MULTILINGUAL[0]
    encoders = [make_transformer_encoder(model), make_onnx_encoder(args.lang, threads=1)]
    for encoder in encoders:
        encoder(warm_up)

    torch_seconds = onnx_seconds = 0.0
    cosines = []
    for sentences in sets:
        (slow, exact), (fast, rounded) = (timed(args.clock, encoder, sentences) for encoder in encoders)
        torch_seconds += slow
        onnx_seconds += fast
        cosines += (unit_length(exact) * unit_length(rounded)).sum(axis=1).tolist()
    print_machine()
    milliseconds = [1000 * seconds / len(sets) for seconds in (torch_seconds, onnx_seconds)]
    print_table(
        f"{model}, {len(sets)} sets",
        ["torch float32, ms a set", "ONNX int8, ms a set", "Ratio", "Mean cosine"],
        [[*milliseconds, torch_seconds / onnx_seconds, f"{sum(cosines) / len(cosines):.4f}"]],
    )


if __name__ == "__main__":
    main()
