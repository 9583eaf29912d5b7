"""Wheels, each tried in a new virtual environment outside the checkout. Installing needs a package index."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from weasel.cli.run import project_run

from spacy_summ import load
from spacy_summ.training.package import build_wheel, main, requirements

ROOT = Path(__file__).parents[1]
TEXT = " ".join(
    f"Ferry {n} was late on day {n * 3} because a storm had closed harbour {n % 4}." for n in range(30)
)
# It imports nothing of ours, and any use of the network fails.
SUMMARIZE = """
import json, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"The network was used: {event}")
sys.addaudithook(refuse)
import spacy
print(json.dumps(spacy.load(sys.argv[1])(sys.argv[2])._.summary.to_dict()))
"""


def run(*command, **settings):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout


def install(folder, *wanted):
    """Make an environment, and give a function that runs its programs with no model cache."""
    uv = [sys.executable, "-m", "uv"]
    run(*uv, "venv", "--python", sys.executable, folder / "env")
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(*uv, "pip", "install", "--python", programs / "python", *wanted, cwd=folder)
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith(("HF_", "PYTHONPATH"))
    }
    variables["HF_HOME"] = str(folder / "empty")
    return lambda program, *arguments: run(programs / program, *arguments, cwd=folder, env=variables)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository with what the library is built from."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("spacy_summ", "configs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "project.yml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheels(clone):
    """What `spacy project run package` builds once a small bilstm has been trained."""
    train_bilstm(clone / "training" / "bilstm")
    project_run(clone, "package")
    return {wheel.name.split("-")[0]: wheel for wheel in (clone / "packages").glob("*.whl")}


@pytest.fixture(scope="module")
def core(wheels, tmp_path_factory):
    names = ("spacy_summ", "en_summ_fast", "en_summ_bilstm")
    return install(tmp_path_factory.mktemp("core"), *(wheels[name] for name in names))


def train_bilstm(folder):
    folder.mkdir(parents=True)
    words = spacy.blank("en")
    for seed, word in enumerate(sorted(set(TEXT.lower().split()))):
        words.vocab.set_vector(word, np.random.default_rng(seed).normal(size=8).astype("f"))
    words.to_disk(folder / "vectors")
    corpus = folder / "corpus.jsonl"
    row = {
        "id": "a",
        "query": "storm",
        "documents": [{"text": TEXT}],
        "references": ["Ferry 3 was late on day 9."],
    }
    corpus.write_text(json.dumps(row))
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus), "paths.vectors": str(folder / "vectors")}
    steps = {"training.max_steps": 2, "training.eval_frequency": 1}
    train(ROOT / "configs" / "bilstm.cfg", folder, overrides=paths | steps)
    shutil.rmtree(folder / "vectors")


def test_the_librarys_wheel_holds_every_file_of_the_package(clone, wheels):
    tracked = run("git", "ls-files", "spacy_summ", "configs", cwd=clone).splitlines()
    expected = {name if name.startswith("spacy_summ") else f"spacy_summ/{name}" for name in tracked}
    with zipfile.ZipFile(wheels["spacy_summ"]) as wheel:
        assert expected - set(wheel.namelist()) == set()


def test_the_core_install_writes_a_report(core, tmp_path):
    (tmp_path / "a.md").write_text(TEXT)
    report = core("spacy-summ", "summarize", tmp_path / "a.md", "--format", "html")
    assert load()(TEXT)._.summary[0].text in report


def test_the_core_install_trains_and_names_the_extra_that_scores(core, clone, tmp_path):
    corpus = clone / "training" / "bilstm" / "corpus.jsonl"
    assert "Trained on" in core("spacy-summ", "train", corpus, "--output", tmp_path / "weights.npz")
    with pytest.raises(AssertionError, match="spacy-summ: error: .*'evaluation' extra"):
        core("spacy-summ", "evaluate", corpus, "--words", "20")


def test_the_core_install_has_no_torch_or_gpl_and_stays_out_of_other_pipelines(core):
    script = """
import json, sys, spacy
from importlib.metadata import distributions
spacy.blank("en")
def licence(meta):
    return [meta.get("License-Expression"), meta.get("License", "")[:100], *meta.get_all("Classifier", [])]
licences = {d.name.lower(): str(licence(d.metadata)) for d in distributions()}
print(json.dumps([licences, [name for name in sys.modules if name.startswith("spacy_summ.")]]))
"""
    licences, modules = json.loads(core("python", "-c", script))
    assert not {"torch", "yake", "nltk", "rouge_score", "rouge-score"} & licences.keys()
    assert [name for name, licence in licences.items() if "GPL" in licence] == []
    assert {name.rpartition(".")[2] for name in modules} == {"pipeline", "factories", "model_factories"}


def test_the_library_installs_from_a_git_url(clone, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    program = install(tmp_path, f"spacy_summ @ git+{clone.as_uri()}")
    output = program("spacy-summ", "summarize", "a.txt", "--format", "json")
    assert json.loads(output)["text"] == load()(TEXT)._.summary.text


def test_the_fast_and_bilstm_wheels_give_the_unpackaged_summary(core, clone):
    for name, pipeline in ("en_summ_fast", "fast"), ("en_summ_bilstm", clone / "training/bilstm/model-best"):
        assert (
            json.loads(core("python", "-c", SUMMARIZE, name, TEXT))
            == load(pipeline)(TEXT)._.summary.to_dict()
        )


def test_the_full_wheel_brings_its_extra_and_its_encoder(wheels, tmp_path):
    program = install(tmp_path, wheels["spacy_summ"], wheels["en_summ_full"])
    packaged = json.loads(program("python", "-c", SUMMARIZE, "en_summ_full", TEXT))
    assert packaged == load("full")(TEXT)._.summary.to_dict()
    with zipfile.ZipFile(wheels["en_summ_full"]) as wheel:
        assert {"name": "Xenova/all-MiniLM-L6-v2"} in json.loads(wheel.read("en_summ_full/meta.json"))[
            "sources"
        ]


def test_requirements_follow_the_components():
    nlp = load()
    assert [line.split(">=")[0] for line in requirements(nlp)] == ["spacy_summ"]
    nlp.add_pipe("summ_embeddings", before="summarizer")
    assert [line.split(">=")[0] for line in requirements(nlp)] == ["spacy_summ", "spacy_summ[full]"]


def test_a_wheel_takes_a_language_a_name_and_a_version(tmp_path):
    wheel = build_wheel("fast", tmp_path, lang="id", name="berita", version="2.1")
    assert wheel == tmp_path / "id_berita-2.1-py3-none-any.whl"
    assert wheel.is_file()


@pytest.mark.parametrize(
    ("arguments", "message"), [(["bilstm"], "Train it"), (["fast", "--name", "a b"], "cannot name a package")]
)
def test_what_cannot_be_packaged_is_explained(tmp_path, capsys, arguments, message):
    assert main([*arguments, "--output", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err
