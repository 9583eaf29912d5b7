"""The `spacy-summ` command."""
