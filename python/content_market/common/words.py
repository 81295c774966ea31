"""The one way to cut text into words, as Polars expressions."""

import polars as pl

from content_market.common.markup import LINK, MENTION

_ENGLISH = """
a about above across after again against ago all almost along already also although always am among
an and another any anyone anything are aren't around as at away be because been before being below
between both but by came can can't cannot come comes could couldn't did didn't do does doesn't doing
don't done dont down during each either else enough etc even ever every everyone everything few for
from further get gets getting go goes going gonna got had hadn't has hasn't have haven't having he
he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if im in including
instead into is isn't it it'll its itself just last least less let like made make makes making many
may maybe me might more most much must my myself neither never next no nor not nothing now of off
often oh ok okay on once one only onto or other others our ours ourselves out over own per please
quite rather really said same say says she she'd she'll should shouldn't since so some someone
something soon still such than that the their theirs them themselves then there these they they'd
they'll they're they've thing things this those though through throughout to too toward towards
under until up upon us very want was wasn't way we we'd we'll we're we've well were weren't what
when where whether which while who whom whose why will with within without won't would wouldn't yeah
yes yet you you'd you'll you're you've your yours yourself
"""
_PLATFORM = "amp lol qt rt via"
# Spanish, Portuguese, French, Italian, German and Dutch, less those that mean something in English.
_OTHER_LANGUAGES = """
al como con cuando de del desde el en entre es esta estas este esto estos está están ha la las le
les lo los muy más nos nuestra nuestro nuestros para pero por porque que qué se ser sobre su sus
también todo todos tu un una uno ya
ao aos com da das dos ela ele em eu foi isso mais mas na nas não os pela pelo seu sua são tem um uma
você
au aux avec c'est ce ces cette dans des du elle est et il ils je mais ne nous ont ou pas qui sont
sur une vous été être
alla anche che dei della delle di gli nel nella più sono
aber auch auf aus bei dass dem den der ein eine einem einen einer es für ich ist mit nach nicht noch
nur oder sich sie sind und vom von wenn werden wie wir wird zu zum zur über
dat een het ik maar naar niet ook te voor wij zijn
"""
STOP_WORDS = frozenset(f"{_ENGLISH} {_PLATFORM} {_OTHER_LANGUAGES}".split())

_ADDRESS = rf"{LINK}|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_LETTER = r"[\p{L}\p{N}_--\p{Han}\p{Hiragana}]"
# Chinese and Japanese have no spaces, and most of their words are two characters long.
_WORD = rf"#?{_LETTER}(?:{_LETTER}|\p{{M}}|'\p{{L}})*|\p{{Han}}{{1,2}}"
# Thai has no spaces, so a whole clause is one word. Anything longer is pasted data.
_LONGEST_WORD = 200


def tokens(text: pl.Expr) -> pl.Expr:
    """Every word in order and in lower case. `#tags` and `@handles` keep their marks."""
    plain = (
        text.str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(rf"{_ADDRESS}|['’]s\b|\x{{FE0F}}", " ")
        .str.replace_all("’", "'", literal=True)
    )
    return plain.str.extract_all(f"{MENTION}|{_WORD}")


def is_content_word(token: pl.Expr) -> pl.Expr:
    """False for stop words, handles, numbers, single characters and endless strings."""
    return (
        ~token.is_in(sorted(STOP_WORDS))
        & ~token.str.starts_with("@")
        & token.str.contains(r"\p{L}")
        & token.str.len_chars().is_between(2, _LONGEST_WORD)
    )


def content_words(text: pl.Expr) -> pl.Expr:
    """The words that carry a subject, in order. A hashtag counts as its word."""
    words = tokens(text).list.eval(pl.element().str.strip_prefix("#"))
    return words.list.filter(is_content_word(pl.element()))
