import json
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import srsly
from weasel.cli.run import project_run

from spacy_summ import load
from spacy_summ.corpora.corpus import write_rows
from spacy_summ.corpora.open_corpora import CONVERTERS

PROJECT = Path(__file__).parents[1] / "project.yml"
TEXT = "The ferry was late on Monday. A storm had closed the harbour.\n\nThe crew served tea to passengers."
ROW = {"documents": [{"text": TEXT}], "references": ["A storm made the ferry late."]}


def test_every_asset_is_pinned_to_a_commit():
    for asset in srsly.read_yaml(PROJECT)["assets"]:
        assert any(
            len(part) == 40 and set(part) <= set("0123456789abcdef") for part in asset["url"].split("/")
        )


def test_commands_split_on_windows_as_they_do_elsewhere():
    for command in srsly.read_yaml(PROJECT)["commands"]:
        for line in command["script"]:
            assert shlex.split(line, posix=False) == shlex.split(line), command["name"]


def test_the_workflow_converts_trains_and_evaluates_a_local_copy(tmp_path, monkeypatch):
    def run_here(command, capture):
        """Spare each of the many commands the start of a new interpreter."""
        assert command[:2] == [sys.executable, "-m"]
        monkeypatch.setattr(sys, "argv", command[2:])
        monkeypatch.delitem(sys.modules, f"{command[2]}.__main__", raising=False)
        with pytest.raises(SystemExit, match="^0$"):
            runpy.run_module(command[2], run_name="__main__")

    monkeypatch.setattr("weasel.cli.run.run_command", run_here)
    shutil.copy(PROJECT, tmp_path)
    shutil.copytree(PROJECT.parent / "assets" / "labels", tmp_path / "assets" / "labels")
    for name in CONVERTERS:
        write_rows(tmp_path / "local copy" / f"{name}.jsonl", [ROW | {"id": "a"}, ROW | {"id": "b"}])
    project_run(tmp_path, "all", overrides={"vars.downloads": "local copy", "vars.weights": "training"})
    weights = {"components.summarizer.method.weights": str(tmp_path / "training" / "fast.npz")}
    assert load("fast", config=weights)(TEXT)._.summary.text == " ".join(TEXT.split())
    report = json.loads((tmp_path / "metrics" / "fast" / "multiling_fr.json").read_text())
    assert (report["sets"], list(report["differences"])) == (2, ["lead", "lexrank"])


def test_the_duc_workflow_starts_from_nists_folders(tmp_path):
    shutil.copy(PROJECT, tmp_path)
    article = f"<DOC><TEXT>{TEXT}</TEXT></DOC>"
    files = {
        "DUC2004/docs/d30001t/APW19981016.0240": article,
        "DUC2004/models/2/D30001.M.100.T.A": "The ferry sank.",
        "DUC2007/main/D0701A/APW19990612.0141": article,
        "DUC2007/models/D0701.M.250.A.A": "The ferry sank.",
        "DUC2007/duc2007_topics.sgml": "<topic><num>D0701A</num><title>Ferry</title></topic>",
    }
    for name, text in files.items():
        (tmp_path / "nist" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "nist" / name).write_text(text)
    project_run(tmp_path, "duc", overrides={"vars.duc": "nist"})
    report = json.loads((tmp_path / "metrics" / "fast" / "duc2004.json").read_text())
    assert round(report["systems"]["fast"]["rouge1_recall"]["mean"]) == 67
