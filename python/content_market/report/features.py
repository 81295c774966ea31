"""A feature of writing style, as a phrase that can be read."""

import re

_OPENING, _CLOSING = "⟦", "⟧"
_SHAPES = {
    "AAA": "a word in capitals",
    "AA": "two capitals in a row",
    "Aa": "a capitalised word",
    "A": "a capital letter",
    "a": "a word in small letters",
    "0": "a number",
}
# By the start of a Penn Treebank tag, or of one of our placeholders.
_TAGS = {
    "NNP": "a name",
    "NN": "a noun",
    "JJ": "an adjective",
    "RB": "an adverb",
    "PRP": "a pronoun",
    "CD": "a number",
    "W": "a question word",
    "UH": "an exclamation",
    "LINK": "a link",
    "MENTION": "a mention",
    "HASHTAG": "a hashtag",
}


def in_words(kind: str, feature: str, text: str = "") -> str:
    """Where the feature is part of a word, and of only one in `text`, that word is given."""
    place = {
        (True, True): "is only",
        (True, False): "opens with",
        (False, True): "ends with",
        (False, False): "has",
    }[feature.startswith(_OPENING), feature.endswith(_CLOSING)]
    feature = feature.strip(_OPENING + _CLOSING).strip()
    if not feature:
        return f"{place} a space"
    if kind == "shape":
        pieces = re.findall(r"AAA|AA|Aa|A|a|0+|[^Aa0\s]+", feature)
        parts = [_SHAPES.get(re.sub("0+", "0", piece), f"“{piece}”") for piece in pieces]
    elif kind == "parts of speech":
        parts = [_tag(word) if word.isupper() else f"“{word}”" for word in feature.split()]
    else:
        parts = [_quoted(kind, feature, text)]
    return f"{place} {', then '.join(parts)}"


def _tag(tag: str) -> str:
    return next((name for start, name in _TAGS.items() if tag.startswith(start)), "a small word")


def _quoted(kind: str, feature: str, text: str) -> str:
    if kind == "words":
        return "“{}”".format(re.sub(r" (?=[,.!?;:])", "", feature))
    if not re.search(r"\w", feature):
        return f"“{feature}”"
    before, after = (r"\w*" if re.match(r"\w", end) else "" for end in (feature[0], feature[-1]))
    wholes = {
        whole.lower() for whole in re.findall(before + re.escape(feature) + after, text, re.I)
    }
    return f"“{wholes.pop()}”" if len(wholes) == 1 else f"the letters “{feature}”"


def telling(features: list[dict[str, str]], text: str) -> list[str]:
    """The features of a text in words, less those that say nothing or repeat an earlier one."""
    phrases: list[str] = []
    for each in features:
        is_plain = each["kind"] == "shape" and not each["feature"].strip(f"a {_OPENING}{_CLOSING}")
        phrase = in_words(each["kind"], each["feature"], text)
        if not is_plain and not any(
            phrase.partition("“")[2][:-1] in kept for kept in phrases if "“" in phrase
        ):
            phrases.append(phrase)
    return list(dict.fromkeys(phrases))
