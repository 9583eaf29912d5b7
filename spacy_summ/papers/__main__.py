"""Write the tables of one of the three papers."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

MODULES = {"centroid": "ranggianto", "cluster": "wahib", "bilstm": "yuliska"}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.papers", description=__doc__)
    papers = parser.add_subparsers(dest="paper", required=True)
    centroid, cluster, bilstm = (
        papers.add_parser(name, help=f"{module.title()} et al.") for name, module in MODULES.items()
    )
    for paper in (centroid, cluster, bilstm):
        paper.add_argument("--output", type=Path, required=True, help="the folder for the tables")
    for paper in (cluster, bilstm):
        paper.add_argument("corpus", type=Path, help="a file in the corpus form")
    bilstm.add_argument("pipelines", type=Path, nargs="+", help="trained pipelines, a row each")
    for kind in ("news", "reviews"):
        centroid.add_argument(
            f"--{kind}", type=Path, nargs="+", default=[], help="corpus files, scored as one"
        )
    centroid.add_argument("--model", help="an encoder in place of the preset's BERT")
    centroid.add_argument("--cache", type=Path, help="the file that keeps embeddings (default: in --output)")
    centroid.add_argument("--bertscore-model", default="FacebookAI/roberta-large")
    centroid.add_argument(
        "--bertscore-layer", type=int, default=17, help="17 is bert-score's for roberta-large"
    )
    settings = vars(parser.parse_args(argv))
    try:
        import_module(f"spacy_summ.papers.{MODULES[settings.pop('paper')]}").reproduce(**settings)
    except (ImportError, OSError, ValueError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
