"""Names in a report."""

from collections import Counter

_MOST_LISTED = 12


def listing(names: Counter[str]) -> str:
    """The commonest names, with their numbers."""
    listed = [name[:60] + f" ({count:,})" * (count > 1) for name, count in names.most_common(_MOST_LISTED)]
    return ", ".join(listed) + f", and {len(names) - len(listed):,} more" * (len(names) > len(listed))
