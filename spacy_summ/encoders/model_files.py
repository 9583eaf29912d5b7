"""A model's files, from a folder, the local cache or the Hugging Face Hub."""

import os
from pathlib import Path

from ..extras import require

# Weights are fitted to these exact models, and a publisher can change a main branch at any time.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}


def fetch_model_file(model: str, file: str) -> Path:
    """The path of `file` in `model`, a folder or a name on the Hub. A cached file costs no request."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / file).is_file():
            raise OSError(f"The model folder {model!r} has no {file!r}. Add it, or name another model.")
        return folder / file
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    hub = require("huggingface_hub", extra="full")
    revision = REVISIONS.get(model)
    try:
        cached = hub.try_to_load_from_cache(model, file, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hub.hf_hub_download(model, file, revision=revision))
    except Exception as error:  # the Hub's client raises OSError, ValueError and its transport's own
        raise OSError(
            f"The model {model!r} is no folder, and its {file!r} could not be fetched from the Hugging Face "
            f"Hub ({type(error).__name__}). Check the name, the network and the free space, or name a folder "
            "that holds the model."
        ) from error
