"""Finds the words of scripts that are written without spaces, with ICU's dictionaries."""

import re

import polars as pl
from icu4py.breakers import WordBreaker

from content_market.common.stop_words import other_languages

_HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Thai and Lao, Burmese, Khmer, kana and Han, in a form that both Polars and `re` read.
_UNSPACED = f"[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff{_HAN}]"
_RUN = re.compile(rf"@(?:\w|{_UNSPACED})+|(#?)({_UNSPACED}+)")
_HAN_WORD = re.compile(f"[{_HAN}]{{1,2}}")
# Endings of nouns that ICU leaves on their own, as in 图书馆 (library) and 消防車 (fire engine).
_ENDINGS = frozenset("馆館园園车車院站场場局厅廳员員队隊费費率")


def segmented(text: pl.Expr) -> pl.Expr:
    """The text with a space around each word of Chinese, Japanese, Thai, Lao, Khmer or Burmese."""
    return text.map_batches(_segment, return_dtype=pl.String, is_elementwise=True)


def closed_up(phrase: str) -> str:
    """Words as their script writes them: without the spaces that `segmented` put between them."""
    return re.sub(f"(?<={_UNSPACED}) (?={_UNSPACED})", "", phrase)


def _segment(texts: pl.Series) -> pl.Series:
    places = texts.str.contains(_UNSPACED).arg_true()
    if places.is_empty():
        return texts
    return texts.clone().scatter(places, [_RUN.sub(_spaced, text) for text in texts[places]])


def _spaced(run: re.Match[str]) -> str:
    if not run[2]:  # A handle stays whole.
        return run[0]
    words: list[str] = []
    for word in WordBreaker(run[2], "und"):
        if words and _is_one_word(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
    return f" {run[1]}{' '.join(words)} "


def _is_one_word(first: str, second: str) -> bool:
    """A word that the dictionary lacks comes out as single characters."""
    if len(second) > 1 or not (_HAN_WORD.fullmatch(first) and _HAN_WORD.fullmatch(second)):
        return False
    is_joinable = len(first) == 1 or second in _ENDINGS
    return is_joinable and not {first, second} & other_languages()["zh"]
