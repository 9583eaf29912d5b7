"""`python -m spacy_summ` is the `spacy-summ` command."""

import sys

from .cli.main import entry

if __name__ == "__main__":
    sys.exit(entry())
