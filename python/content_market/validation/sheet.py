"""The blind sheet that coders fill: a stratified sample of texts, and sets with an intruder."""

from pathlib import Path

import polars as pl

from content_market.validation.population import ISSUES, TOPIC, Population
from content_market.validation.workbooks import write_workbook

NONE = "none of these"
INTRUDER = "intruder"
LETTERS = ("a", "b", "c", "d")
_SETS_IN_A_TOPIC = 3
_SALT = 6  # The digits of a set's code that tell it from the other sets of its topic.

_INSTRUCTIONS = {
    TOPIC: "In Coding, choose under “topic” the one topic that fits the text best, or “none of "
    "these”. The tab Topics describes them.",
    ISSUES: "In Coding, write under “issues” every issue that the text is about, with semicolons "
    "between them, or “none of these”. The tab Issues lists them.",
    INTRUDER: "In Intrusion, three texts of each row share a subject. Write the letter of the one "
    "that does not belong. If you cannot tell, guess.",
}


def write_sheet(population: Population, path: Path, *, per_topic: int, seed: int) -> dict[str, int]:
    """Write the workbook, and return the number of rows in each of its tabs."""
    texts = population.texts.with_columns(population.items, draw=population.digests("draw", seed))
    chosen = coding_sample(texts, per_topic)
    sets = intrusion_sets(population, texts.join(chosen, on="item", how="anti"), seed)
    asked = [*population.questions, *[INTRUDER] * bool(len(sets))]
    advice = [
        "Work alone, in your own copy of this file, from the top down. Do not change the codes.",
        *(_INSTRUCTIONS[question] for question in asked),
    ]
    blank = dict.fromkeys(population.questions, pl.lit(None, pl.String))
    tabs = {
        "Instructions": pl.DataFrame({"Instructions": advice}),
        "Coding": chosen.select("item", "text", **blank),
    }
    choices = {}
    for question in population.questions:
        title = "Topics" if question == TOPIC else "Issues"
        listed = population.topics.filter(question=question)
        # An issue's own terms would show the coder the rule that is being checked.
        listed = listed.select("label", *["top_terms"] * (question == TOPIC))
        tabs[title] = pl.concat([pl.DataFrame({"label": [NONE]}), listed], how="diagonal")
        choices[question] = f"={title}!$A$2:$A${len(listed) + 2}"
    if len(sets):
        tabs["Intrusion"] = sets
    write_workbook(path, tabs, choices)
    return {title: len(table) for title, table in tabs.items()}


def coding_sample(texts: pl.DataFrame, per_topic: int) -> pl.DataFrame:
    """`per_topic` texts of each stratum, and more in proportion from those above the mean size.

    The rows are in the order of their codes, so a coder who stops early leaves a random sample.
    """
    share = pl.len().over("stratum") * texts["stratum"].n_unique() / len(texts)
    wanted = (per_topic * share.clip(1)).round()
    drawn = texts.sort("draw", "item").filter(pl.int_range(pl.len()).over("stratum") < wanted)
    return drawn.sort("item")


def intrusion_sets(population: Population, texts: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Rows of three random texts of one topic, and one of a random other stratum."""
    texts = texts.sort("draw", "item")
    size, rows = len(LETTERS) - 1, []
    for topic_id in population.topics["topic_id"]:
        is_inside = texts["topic_ids"].list.contains(topic_id)
        inside, outside = texts["text"].filter(is_inside), texts.filter(~is_inside)
        strata = outside["stratum"].unique().sort()
        for number in range(min(_SETS_IN_A_TOPIC, len(inside) // size) if len(outside) else 0):
            salt = population.digest("set", seed, topic_id, number)
            chance = int(salt[_SALT:], 16)
            others = outside["text"].filter(outside["stratum"] == strata[chance % len(strata)])
            code = _code(population, salt[:_SALT], topic_id)
            shown = inside.slice(number * size, size).to_list()
            intruder = others[chance // len(strata) % len(others)]
            shown.insert(LETTERS.index(intruder_of(population, code)), intruder)
            rows.append((code, *shown, None))
    schema = dict.fromkeys(("item", *LETTERS, INTRUDER), pl.String)
    return pl.DataFrame(rows, schema, orient="row").sort("item")


def topic_of_set(population: Population, code: str) -> int | None:
    """The topic that a set's code stands for, if the code is of this population."""
    salt, topic_ids = code[1 : 1 + _SALT], population.topics["topic_id"]
    return next((each for each in topic_ids if _code(population, salt, each) == code), None)


def intruder_of(population: Population, code: str) -> str:
    return LETTERS[int(population.digest("place", code), 16) % len(LETTERS)]


def _code(population: Population, salt: str, topic_id: int) -> str:
    return f"s{salt}{population.digest('topic', salt, topic_id)[:8]}"
