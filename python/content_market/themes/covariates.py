"""Finding the covariates that a formula names, and reading each as numbers, times or categories."""

import difflib
import json

import polars as pl

from content_market.common.errors import UserError
from content_market.readers.attributes import find_attribute
from content_market.readers.names import normal_name
from content_market.settings.formula import Factor

MISSING = "(missing)"
_MISSING_NUMBERS = ["na", "n/a", "nan", "null", "none", "-", "."]
_KEYS = {"post_id", "text_id", "counted_post_id", "covariates"}
_ALWAYS_CATEGORIES = {"user_id", "username", "topic"}


def read_covariates(
    posts: pl.DataFrame, users: pl.DataFrame, factors: tuple[Factor, ...]
) -> pl.DataFrame:
    """A typed column for each factor, with a row for each post.

    A name is looked for among the input's own columns, then the users' attributes, then the
    columns that every post has.
    """
    if not factors:
        return pl.DataFrame(height=len(posts))
    time = pl.col("created_at")
    posts = posts.with_columns(
        time=time, day=time.dt.date(), hour=time.dt.hour(), weekday=time.dt.strftime("%A")
    )
    own = {
        normal_name(key): key for text in _shapes(posts["covariates"]) for key in json.loads(text)
    }
    attributes = [name for name in users.columns if name != "user_id"]
    columns = []
    for factor in factors:
        if key := own.get(normal_name(factor.name)):
            fields = posts["covariates"].str.json_decode(pl.Struct({key: pl.String}))
            values = fields.struct.unnest().to_series()
        elif key := find_attribute(factor.name, attributes):
            values = posts["user_id"].replace_strict(users["user_id"], users[key], default=None)
        elif factor.name in set(posts.columns) - _KEYS:
            values = posts[factor.name]
        else:
            raise _unknown(factor.name, sorted({*own, *attributes, *posts.columns} - _KEYS))
        columns.append(_typed(values, factor).alias(factor.name))
    return pl.DataFrame(columns)


def _shapes(objects: pl.Series) -> pl.Series:
    """The distinct JSON objects once their values are blanked: there are few, whatever the rows."""
    blanked = objects.drop_nulls().str.replace_all(
        r'("(?:[^"\\]|\\.)*")\s*:\s*(?:"(?:[^"\\]|\\.)*"|null)', "$1:0"
    )
    return blanked.unique().sort()


def _unknown(name: str, known: list[str]) -> UserError:
    guess = "".join(
        f" Did you mean `{near}`?" for near in difflib.get_close_matches(name, known, 1)
    )
    return UserError(
        f"`theme_prevalence` or `theme_content` names `{name}`, which is not a column of the posts "
        f"or of the users file.{guess} The covariates are: {', '.join(known)}."
    )


def _typed(values: pl.Series, factor: Factor) -> pl.Series:
    is_category = factor.shape == "category" or factor.name in _ALWAYS_CATEGORIES
    if values.dtype.is_temporal() and not is_category:
        return values.cast(pl.Datetime("us"))
    text = values.cast(pl.String).str.strip_chars().replace("", None)
    if not is_category:
        given = text.set(text.str.to_lowercase().is_in(_MISSING_NUMBERS), None)
        numbers = given.cast(pl.Float64, strict=False)
        numbers = numbers.set(~numbers.is_finite(), None)
        times = given.str.head(10).str.to_datetime("%Y-%m-%d", time_unit="us", strict=False)
        for parsed in (numbers, times):
            if parsed.null_count() == given.null_count() < len(given):
                return parsed
        strays = given.filter(numbers.is_null()).drop_nulls()
        if len(strays) and (factor.shape != "plain" or len(strays) < numbers.count()):
            raise UserError(
                f"The covariate `{factor.name}` has values that are not numbers, such as "
                f"{strays[0][:40]!r}. Write numbers like 1234.5 and dates like 2024-12-31, or "
                f"make it a category with factor({factor.name})."
            )
    return _one_spelling(text).fill_null(MISSING)


def _one_spelling(text: pl.Series) -> pl.Series:
    """Levels that differ only in letter case are one level, spelt as it most often is."""
    spelling = pl.col("text").mode().min().over(pl.col("text").str.to_lowercase())
    return text.to_frame("text").select(spelling).to_series()
