"""Which encoder the settings come to for one community's texts."""

from duckdb import DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.common.phrasing import percent
from content_market.encoders.catalogue import DEFAULT, MULTILINGUAL, Recipe
from content_market.encoders.earlier import earlier_encoder
from content_market.encoders.languages import foreign_share
from content_market.encoders.tweet2vec import EXPORT_NAME, train_on_community
from content_market.settings import Settings

# The rule is a tenth. The margin allows for the sample's error, about 0.7 points, since sorting
# posts by language is far worse than using the slower model.
_FOREIGN_SHARE = 0.09


def choose_recipe(texts: DuckDBPyRelation, settings: Settings) -> tuple[Recipe, str | None]:
    """The encoder, and a sentence for the user where there is something to say about it."""
    encoder, precision = settings.encoder, settings.precision
    if encoder == "tweet2vec":
        if settings.topics_from:
            raise UserError(
                "A newly trained tweet2vec cannot place posts in the topics of `topics_from`. "
                f"Set `encoder` to the {EXPORT_NAME} file that the earlier build saved."
            )
        path, note = train_on_community(texts, settings.work_folder.absolute(), seed=settings.seed)
        return Recipe(str(path)), note
    if settings.word_vectors:
        return Recipe(encoder, word_vectors=str(settings.word_vectors)), None
    if encoder not in ("auto", "word_average", DEFAULT):
        return Recipe(encoder, precision), None

    share = foreign_share(texts)
    is_foreign = share >= _FOREIGN_SHARE
    is_multilingual = is_foreign and encoder != DEFAULT
    if settings.topics_from:
        is_multilingual = earlier_encoder(settings.topics_from)[0].endswith(MULTILINGUAL)
    recipe = Recipe(encoder, precision, base=MULTILINGUAL if is_multilingual else DEFAULT)
    if not is_foreign:
        return recipe, None
    outcome = (
        f"so the multilingual encoder {MULTILINGUAL} was used"
        if is_multilingual
        else "but the encoder that the settings ask for knows only English: topics may be languages"
    )
    return recipe, f"About {percent(share)} of the posts are not in English, {outcome}."
