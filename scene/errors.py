"""The one kind of error that is the user's to mend."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show as it is."""


def unknown_name(what: str, name: str, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among `valid`, with the nearest ones that are."""
    names = sorted(valid)
    close = difflib.get_close_matches(name[:100], names, n=3, cutoff=0.6)
    close += [other for other in names if other not in close and (name in other or other in name)][:3]
    nearest = close or difflib.get_close_matches(name[:100], names, n=3, cutoff=0)
    listing = f" All: {', '.join(names)}." if len(names) <= 20 else ""
    return InputError(f"unknown {what} {name[:100]!r}. Nearest: {', '.join(nearest) or 'none'}.{listing}")
