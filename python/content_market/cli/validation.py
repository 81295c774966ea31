"""The commands that check a finished build's topics."""

import argparse
import textwrap
from pathlib import Path

from content_market.common.errors import UserError
from content_market.common.phrasing import count


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def command(name: str, about: str) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=about, description=about)
        parser.add_argument("output", type=Path, metavar="OUTPUT", help="a build's output folder")
        return parser

    sample = command("sample", "Write a blind sheet on which coders check the topics.")
    sample.add_argument(
        "--to", type=Path, default="coding.xlsx", metavar="FILE", help="default: %(default)s"
    )
    sample.add_argument(
        "--per-topic",
        type=int,
        default=20,
        metavar="N",
        help="texts from each topic and issue, and more from large ones; default: %(default)s",
    )
    sample.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    sample.set_defaults(run=_sample)

    validate = command("validate", "Score filled sheets, and add the results to the report.")
    validate.add_argument(
        "sheets", nargs="+", type=Path, metavar="SHEET", help="one for each coder"
    )
    validate.set_defaults(run=_validate)

    suggest = command("suggest", "Show what each of `topic_queries` probably misses.")
    suggest.add_argument("--to", type=Path, metavar="FILE", help="also write it all to a workbook")
    suggest.set_defaults(run=_suggest)


def _sample(arguments: argparse.Namespace) -> int:
    from content_market.validation.population import Population
    from content_market.validation.sheet import write_sheet

    if arguments.per_topic < 1:
        raise UserError("--per-topic takes a number of texts, at least 1.")
    population = Population.of(arguments.output)
    rows = write_sheet(population, arguments.to, per_topic=arguments.per_topic, seed=arguments.seed)
    print(
        f"{arguments.to} has {count(rows['Coding'], 'text')} to code, and "
        f"{count(rows.get('Intrusion', 0), 'set')} with an intruder. Give each coder a copy:\n"
        f"  content-market validate {arguments.output} FIRST.xlsx SECOND.xlsx"
    )
    return 0


def _validate(arguments: argparse.Namespace) -> int:
    import polars as pl

    from content_market.common.workspace import REPORT
    from content_market.report.validation import TABLES, validation_sentences, validation_table
    from content_market.validation.recording import validate

    tables = validate(arguments.output, arguments.sheets)
    overall, by_topic = (tables[name] for name in TABLES)
    print(textwrap.fill(" ".join(validation_sentences(overall)), 100), end="\n\n")
    with pl.Config(
        tbl_rows=-1,
        tbl_width_chars=160,
        fmt_str_lengths=40,
        tbl_formatting="NOTHING",
        tbl_hide_column_data_types=True,
        tbl_hide_dataframe_shape=True,
    ):
        print(validation_table(by_topic).cast(pl.String).fill_null("–"))
    print(f"\nThese are now in {arguments.output / REPORT}, and in {' and '.join(TABLES)}.")
    return 0


def _suggest(arguments: argparse.Namespace) -> int:
    from content_market.validation import suggestions
    from content_market.validation.population import ISSUES, Population
    from content_market.validation.workbooks import write_workbook

    population = Population.of(arguments.output)
    tables = suggestions.suggest(population)
    if arguments.to:
        write_workbook(arguments.to, tables)
    for issue in population.topics.filter(question=ISSUES)["label"]:
        words, hashtags, stories, edge = (table.filter(issue=issue) for table in tables.values())
        print(issue)
        if edge.is_empty():
            print(f"  It needs {suggestions.FEWEST_TEXTS} texts inside, and as many outside.\n")
            continue
        for title, terms in (("Words", words), ("Hashtags", hashtags)):
            listed = ", ".join(f"{term} (+{n:,})" for term, n in terms["term", "would_add"].rows())
            line = f"{title}: {listed or 'none'}"
            print(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="    "))
        for title, lines in {
            "Stories": [f"{label} (+{n:,})" for label, n in stories["label", "would_add"].rows()],
            "Outside, but most like it": edge.filter(side="outside")["text"].to_list(),
            "Inside, but least like it": edge.filter(side="inside")["text"].to_list(),
        }.items():
            shown = ["".join(filter(str.isprintable, line[:160])) for line in lines[:3]]
            print(f"  {title}:", *(shown or ["none"]), sep="\n    ")
        print()
    print("In brackets are the distinct texts that each would add. Read some before you add it.")
    return 0
