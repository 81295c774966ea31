import json
from datetime import datetime

import numpy as np
import patsy
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from content_market.common.errors import UserError
from content_market.settings.formula import Factor, Formula, parse_formula
from content_market.settings.themes import ThemeSettings
from content_market.themes.covariates import read_covariates
from content_market.themes.design import Design
from content_market.themes.notes import note_table, word_notes


def design(formula, users=None, **columns):
    rows = pl.DataFrame(columns).rows(named=True)
    posts = pl.DataFrame(
        {
            "user_id": [str(row) for row in range(len(rows))],
            "created_at": [datetime(2024, 1, 1 + row % 28) for row in range(len(rows))],
            "covariates": [json.dumps({k: v for k, v in row.items() if v}) for row in rows],
        }
    )
    parsed = parse_formula(formula)
    users = pl.DataFrame(users or {"user_id": ["0"]})
    return Design(parsed, read_covariates(posts, users, parsed.factors))


def effect_names(made):
    return [(effect.cells["covariate"], effect.cells["baseline"]) for effect in made.effects()]


def test_a_formula_is_read_as_r_users_write_it():
    formula = parse_formula('~ Party*s(day, df=5) + factor(`home state`, ref="TX")')
    assert formula == Formula(
        (
            Factor("party"),
            Factor("day", "spline", 5),
            Factor("home state", "category", baseline="TX"),
        ),
        (("day", "party"),),
    )


@pytest.mark.parametrize(
    "text",
    ["print(1)", "np.log(x)", "I(x**2)", "a + ", "a - 1", "y ~ x", "a*b*c", "s(x, 1)", "x + s(x)"],
)
def test_anything_outside_the_grammar_is_refused_with_the_settings(text):
    with pytest.raises(ValidationError, match="theme_prevalence"):
        ThemeSettings(theme_prevalence=text)


@given(st.text("as()+*:,`'\" 1~_=", max_size=14))
def test_a_formula_that_is_accepted_names_only_what_it_holds(text):
    try:
        formula = parse_formula(text)
    except ValueError:
        return
    assert all(factor.name in text for factor in formula.factors)


@pytest.mark.parametrize(
    ("given_value", "sizes"),
    [(20, [20]), ("10, 5", [5, 10]), ([5, 5, 3], [3, 5]), ("Auto", "auto")],
)
def test_sizes_are_read_in_any_form(given_value, sizes):
    assert ThemeSettings(themes=given_value).themes == sizes


def test_the_content_covariate_joins_the_formula():
    formula = ThemeSettings(theme_prevalence="age", theme_content="~Party").theme_formula()
    assert formula.factors == (Factor("age"), Factor("party", "category"))


def test_a_spline_spans_what_patsy_spans():
    ages = np.random.default_rng(0).gamma(2, size=200)
    ours = design("s(age)", age=ages.astype(str)).matrix
    theirs = np.asarray(patsy.bs(ages, df=10))
    assert ours == pytest.approx(theirs - theirs.mean(axis=0))


def test_contrasts_give_the_planted_differences():
    party, age = np.tile(["d", "r"], 10), np.arange(20.0) ** 2
    made = design("party * age", party=party, age=age.astype(str))
    centred = age - age.mean()
    outcome = 3 * (party == "r") + 0.5 * centred + 0.1 * centred * (party == "r")
    fit = np.linalg.lstsq(np.column_stack([np.ones(20), made.matrix]), outcome)[0]
    effects = {effect.cells["covariate"]: effect.weights @ fit for effect in made.effects()}
    assert effects == pytest.approx({"party=r": 3, "age": 0.5, "age:party=r": 0.1})
    curves = {
        (p.cells.get("level"), p.cells.get("value")): p.weights @ fit for p in made.profiles()
    }
    assert curves["r", 361] == pytest.approx(outcome[-1])


def test_levels_ignore_case_and_spaces_and_a_missing_one_comes_last():
    made = design("party", Party=["R", "r ", "R", "D", None])
    assert effect_names(made) == [("party=R", "D"), ("party=(missing)", "D")]
    assert "missing in 1 of 5" in word_notes(note_table(made.notes))["note"][0]


def test_a_baseline_can_be_chosen():
    assert effect_names(design("factor(party, r)", party=["D", "R"])) == [("party=D", "R")]


def test_missing_numbers_get_a_column_of_their_own():
    made = design("age", age=["10", "NA", "30", None])
    assert made.matrix.tolist() == [[-10, 0], [0, 1], [10, 0], [0, 1]]


def test_dates_count_in_days():
    made = design("joined", joined=["2020-01-01", "2020-01-05T10:00:00Z"])
    assert made.matrix.ravel().tolist() == [-2, 2]


def test_the_inputs_own_column_wins_over_an_attribute_and_the_clock():
    users = {"user_id": ["0", "1"], "day": ["x", "y"], "role": ["core", "periphery"]}
    made = design("day + role + weekday", users, day=["100", "300"])
    assert [name for name, _ in effect_names(made)] == ["day", "role=periphery", "weekday=Tuesday"]


@pytest.mark.parametrize(
    ("formula", "values", "message"),
    [
        ("rateing", ["a", "b"], "`rateing`.*Did you mean `rating`"),
        ("rating", ["a", "A"], "single value"),
        ("s(rating)", ["a", "b"], "not numbers"),
        ("rating", ["1", "2", "2,5"], "not numbers, such as '2,5'"),
        ("log1p(rating)", ["-1", "2"], "from 0 up"),
        ("factor(rating, c)", ["a", "b"], "Use one of: a, b"),
        ("rating", [f"level {n}" for n in range(400)], "needs 399 columns"),
    ],
)
def test_a_covariate_that_cannot_be_used_is_named(formula, values, message):
    with pytest.raises(UserError, match=message):
        design(formula, rating=values)
