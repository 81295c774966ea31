"""How the topics fared with coders, once `content-market validate` has scored their sheets."""

from collections.abc import Iterator

from content_market.report import Block, Market, Table, Text, section
from content_market.report.validation import TABLES, validation_sentences, validation_table


@section("The topics, checked by coders", place=32, needs=TABLES)
def validation(market: Market) -> Iterator[Block]:
    yield Text(" ".join(validation_sentences(market.query("from rpt_validation"))))
    yield Table(
        "Precision and recall",
        validation_table(market.query("from rpt_topic_validation order by topic_id")),
        caption="Precision is the share of a topic's texts that coders also put there. Recall is "
        "the share of the texts that coders put there which the topic holds. Both are weighted to "
        "all distinct texts, with 95% intervals. α is the coders' agreement beyond chance.",
    )
