"""Numbers as a reader wants them in a sentence."""

import math


def count(number: float, noun: str, plural: str = "") -> str:
    """A number and its noun, such as `1 topic` or `1,200 posts`."""
    return f"{number:,.15g} {noun if number == 1 else plural or f'{noun}s'}"


def percent(share: float | None, sign: str = "") -> str:
    """A share as a percentage. With `sign="+"`, as a change."""
    if share is None:
        return "–"
    return f"{share:{sign}.{1 if abs(share) < 0.1 else 0}%}".replace("-", "−")


def duration(hours: float) -> str:
    """To about two figures, in minutes, hours or days."""
    if hours < 0.95:
        return count(max(round(hours * 60), 1), "minute")
    number, unit = (hours, "hour") if hours < 48 else (hours / 24, "day")
    return count(round(number, 1 if number < 10 else 0), unit)


def rate(share: float, noun: str, among: str) -> str:
    """Such as `4 answers for each 100 posts`, rounded up, among enough to need no fraction."""
    base = 10 ** max(2, math.ceil(-math.log10(share / 2)))
    return f"{count(math.ceil(round(share * base, 6)), noun)} for each {base:,} {among}"


def p_in_words(value: float, name: str = "p") -> str:
    if value < 0.001:
        return f"{name} < 0.001"
    return f"{name} > 0.99" if value > 0.99 else f"{name} = {value:.2g}"


def listed(items: list[str], most: int) -> str:
    """`a, b and c`, with any past the `most` counted."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
