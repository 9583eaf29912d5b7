"""What each kind of input prefers, one file a kind."""

KINDS = ("articles", "document", "reviews", "talk")


def check_kind(kind: str | None) -> None:
    """Refuse anything but one of `KINDS`, or None."""
    if kind is not None and kind not in KINDS:
        raise ValueError(
            f"Unknown kind {kind!r}. Use one of {', '.join(KINDS)}, or leave it out to detect it."
        )
