"""Says what an event is, in the words of its own posts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import normalize

import polars as pl

from content_market.common.segmenting import closed_up, segmented
from content_market.common.words import content_words
from content_market.events.terms import term_key

# Words keep their marks and inner punctuation. Any other punctuation ends a phrase.
_PIECE = r"[#@$€£]?\w+(?:['’.,-]\w+)*%?|[^\w\s]"
_PLAIN_WORD = re.compile(r"[^\d#@$€£%.,_-]+")
_INITIALS = "BCDEFGHJKLMNOPQRSTUVWXYZ"
_MOST_PHRASES, _MOST_WORDS, _MOST_CHARACTERS, _MOST_ENTITIES = 4, 6, 72, 8

Use = tuple[int, int]
Phrase = list[str]


def pieces(text: pl.Expr) -> tuple[pl.Expr, ...]:
    """Lists for `Sample`: each text's words as they are spelt, their keys, and its subjects."""
    spellings = segmented(text).str.extract_all(_PIECE)
    keys = spellings.list.eval(term_key(pl.element()))
    subjects = content_words(text).list.eval(term_key(pl.element()))
    return spellings.alias("spellings"), keys.alias("keys"), subjects.alias("subjects")


class Sample:
    """Some of an event's posts, end to end. Punctuation has an empty key, and ends each post."""

    def __init__(self, posts: Iterable[tuple[list[str], ...]]) -> None:
        self.spellings, self.keys, self.posts = ["."], [""], 0
        self.subjects: set[str] = set()
        for spellings, keys, subjects in posts:
            self.subjects.update(normalize("NFKC", word) for word in subjects)
            self.spellings += [*spellings, "."]
            self.keys += [*keys, ""]
            self.posts += 1

    def describe(self, terms: Sequence[str]) -> tuple[str, str | None]:
        """A label, from the phrases around the event's main `terms`, and the names among them."""
        uses = self._uses(set(terms))
        phrases: list[Phrase] = []
        names: list[Phrase] = []
        for term in terms:
            if len(uses[term]) < max(2, 0.1 * self.posts):
                continue
            is_name = self._is_name(uses[term])
            if is_name and len(names) < _MOST_ENTITIES:
                names = self._added(names, self._phrase(uses[term], names_only=True))
            if len(phrases) < _MOST_PHRASES:
                phrase = self._phrase(uses[term])
                longer = self._added(phrases, phrase)
                # Late in a label, a plain word on its own adds little.
                is_telling = is_name or len(phrase) > 1 or len(phrases) < 3
                if not phrases or (is_telling and len(_text(longer)) <= _MOST_CHARACTERS):
                    phrases = longer
        return _text(phrases) or ", ".join(terms[:_MOST_PHRASES]) or "(no shared words)", _text(
            names
        ) or None

    def _uses(self, terms: set[str]) -> dict[str, list[Use]]:
        """Where each term stands, as one word or as two: (first, one past the last)."""
        uses = defaultdict(list)
        for place, (key, following) in enumerate(pairwise(self.keys)):
            if key in terms:
                uses[key].append((place, place + 1))
            if key and following and key + following in terms:
                uses[key + following].append((place, place + 2))
        return uses

    def _is_name(self, uses: list[Use]) -> bool:
        """Any word may open a sentence with a capital, so only the other uses tell."""
        telling = [
            self._is_capitalised(start)
            for start, end in uses
            if self.keys[start - 1] or end - start > 1 or self.spellings[start][0] in "#@"
        ]
        return 2 * sum(telling) > len(telling) or (
            not telling and all(self._is_capitalised(start) for start, _ in uses)
        )

    def _is_capitalised(self, place: int) -> bool:
        return self.spellings[place][0] in "#@" or self.spellings[place][0].isupper()

    def _continues_name(self, use: Use, place: int) -> bool:
        """A hashtag or handle is a name on its own."""
        return self._is_capitalised(place) and not any(
            word[0] in "#@" for word in self.spellings[slice(*use)]
        )

    def _phrase(self, uses: list[Use], *, names_only: bool = False) -> Phrase:
        """Grow a term by the neighbours that half of its uses have."""
        needed = len(uses) / 2
        for _ in range(_MOST_WORDS - 2):
            grown = defaultdict(list)
            for start, end in uses:
                for place, wider in ((start - 1, (start - 1, end)), (end, (start, end + 1))):
                    if self.keys[place] and (not names_only or self._continues_name(wider, place)):
                        grown[place == end, self.keys[place]].append(wider)
            best = max(grown.values(), key=len, default=[])
            if len(best) < needed:
                break
            uses = best
        spelled = Counter(tuple(self.spellings[start:end]) for start, end in uses)
        words = list(spelled.most_common(1)[0][0])
        for end in (0, -1):
            while len(words) > 1 and self._is_stop_word(words[end]):
                words.pop(end)
        return words

    def _added(self, phrases: list[Phrase], new: Phrase) -> list[Phrase]:
        """Add a phrase that says something new, or let it replace one that it extends."""
        for place, old in enumerate(phrases):
            if len(new) > len(old) and _letters(old) in _letters(new):
                others = [
                    each for each in phrases[place + 1 :] if _letters(each) not in _letters(new)
                ]
                return [*phrases[:place], new, *others]
        said = " ".join(map(_letters, phrases))
        words = [word for word in new if not self._is_stop_word(word)]
        fresh = [word for word in words if _letters([word]).removesuffix("s") not in said]
        return [*phrases, new] if 2 * len(fresh) > len(words) else phrases

    def _is_stop_word(self, word: str) -> bool:
        """Figures, handles, initials and words with inner punctuation are never stop words."""
        plain = normalize("NFKC", word).lower().replace("’", "'").removesuffix("'s")
        if not _PLAIN_WORD.fullmatch(plain) or (len(word) == 1 and word in _INITIALS):
            return False
        return plain.replace("'", "") not in self.subjects


def _letters(phrase: Phrase) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", "".join(phrase).casefold())))


def _text(phrases: list[Phrase]) -> str:
    return ", ".join(closed_up(" ".join(phrase)) for phrase in phrases)
