"""Build a wheel of each preset or saved pipeline, with every weight inside.

A wheel needs spacy_summ itself, which is on no package index: install its wheel in the same command.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from spacy.cli.package import package
from spacy.language import Language
from spacy.util import walk_dict

from .. import __version__
from ..api import load, summarize
from ..configs import PRESETS
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.onnx_encoder import OnnxEncoder
from ..encoders.transformer_encoder import TransformerEncoder
from ..extras import require

# `spacy package` finds the distribution behind a registered function, but not the extra that it needs.
_EXTRAS = {
    "spacy_summ.CrossEncoder": "full",
    "spacy_summ.HuggingFaceTokens": "full",
    "spacy_summ.OnnxEncoder": "full",
    "spacy_summ.YakeRust": "full",
    "spacy_summ.TransformerEncoder": "papers",
    "spacy_summ.Yake": "papers",
}
_TRIAL = "The ferry was late on Monday. A storm had closed the harbour."


def build_wheel(
    pipeline: str | Path,
    output: Path,
    *,
    lang: str | None = None,
    name: str | None = None,
    version: str = __version__,
) -> Path:
    """Build `output`/LANG_NAME-VERSION-py3-none-any.whl. The default name is summ_ and the pipeline's own."""
    require("build", extra="package")
    name = name or _default_name(pipeline)
    if not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name):
        raise ValueError(f"{name!r} cannot name a package. Use lower-case letters, digits and underscores.")
    if not re.fullmatch(r"\d+(\.\d+)*((a|b|rc|\.post|\.dev)\d+)?", version):
        raise ValueError(f"{version!r} cannot be a package's version. Give one such as 1.2.0.")
    nlp = load(pipeline, lang=lang)
    summarize(_TRIAL, nlp=nlp)  # A pipeline that cannot run fails here, not after it is installed.
    _describe(nlp, name.removeprefix(f"{nlp.lang}_"), version)
    with tempfile.TemporaryDirectory() as folder:
        saved, project, built = (Path(folder, part) for part in ("saved", "project", "built"))
        nlp.to_disk(saved)
        project.mkdir()
        package(saved, project, create_sdist=False)
        # spaCy's own build step would fetch setuptools again, and carry on after a failure.
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(built)]
        result = subprocess.run(command, cwd=next(project.iterdir()), capture_output=True, text=True)
        if result.returncode:
            raise OSError(
                f"The wheel of {name!r} could not be built:\n{result.stdout[-1000:]}{result.stderr[-1000:]}"
            )
        wheel = next(built.glob("*.whl"))
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel, output))


def requirements(nlp: Language) -> list[str]:
    """Name spacy_summ with the extras that the pipeline needs. Any later release reads its stored form."""
    components = nlp.config["components"]
    functions = {
        str(value).rpartition(".")[0] for path, value in walk_dict(components) if path[-1] == "@misc"
    }
    extras = {_EXTRAS[function] for function in functions & _EXTRAS.keys()}
    if any(
        part.get("factory") == "summ_embeddings" and not part.get("encoder") for part in components.values()
    ):
        extras.add("full")  # the default encoder
    # Without the bare name, spaCy would add it with an upper bound.
    return [
        f"spacy_summ>={__version__}",
        *(f"spacy_summ[{extra}]>={__version__}" for extra in sorted(extras)),
    ]


def _default_name(pipeline: str | Path) -> str:
    """Call training/bilstm/model-best "summ_bilstm"."""
    if pipeline in PRESETS:
        return f"summ_{pipeline}"
    path = Path(pipeline).resolve()
    folder = path.parent if path.name in ("model-best", "model-last") else path
    return "_".join(["summ", *re.findall(r"[a-z0-9]+", folder.name.lower())])


def _describe(nlp: Language, name: str, version: str) -> None:
    meta = nlp.meta
    others = [line for line in meta.get("requirements", []) if not re.match(r"spacy[-_]summ\b", line)]
    meta.update(name=name, version=version, requirements=[*others, *requirements(nlp)])
    meta["description"] = meta["description"] or "Extractive summaries in doc._.summary, by spacy_summ."
    parts = (part for _, component in nlp.components for part in getattr(component, "__dict__", {}).values())
    models = [
        part.name for part in parts if isinstance(part, CrossEncoder | OnnxEncoder | TransformerEncoder)
    ]
    credited = meta.get("sources") or []
    meta["sources"] = [*credited, *({"name": model} for model in models if {"name": model} not in credited)]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.training.package", description=__doc__)
    parser.add_argument(
        "pipelines", nargs="*", metavar="PIPELINE", help="a preset or a saved pipeline's folder"
    )
    parser.add_argument(
        "--if-trained", metavar="FOLDER", help="one more pipeline, left out if it is not there"
    )
    parser.add_argument("--output", type=Path, default=Path("packages"), help="default: packages")
    parser.add_argument("--lang", help="the language of the presets; default: en")
    parser.add_argument("--name", help="the package's name after its language code, for a single pipeline")
    parser.add_argument("--version", default=__version__, help="default: that of spacy_summ")
    args = parser.parse_args(argv)
    if args.if_trained and Path(args.if_trained).is_dir():
        args.pipelines.append(args.if_trained)
    elif args.if_trained:
        print(f"{args.if_trained} has not been trained, so it gets no wheel.", file=sys.stderr)
    elif not args.pipelines:
        parser.error("Name a preset or a saved pipeline's folder.")
    if args.name and len(args.pipelines) > 1:
        parser.error("--name fits one pipeline. Package them one at a time.")
    try:
        for pipeline in args.pipelines:
            lang = args.lang if pipeline in PRESETS else None
            print(build_wheel(pipeline, args.output, lang=lang, name=args.name, version=args.version))
    except (ValueError, OSError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
