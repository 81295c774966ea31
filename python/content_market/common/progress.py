"""Progress for long steps, on standard error."""

import sys

from tqdm import tqdm


def progress_bar(description: str, *, total: int | None, unit: str) -> tqdm:
    """A bar with the time left. Quick steps show none, and logs get a line now and then."""
    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        delay=2,
        mininterval=0.5 if sys.stderr.isatty() else 15,
        maxinterval=60,
        smoothing=0.05,
    )
