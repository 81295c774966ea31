"""Each check of `tests/input` finds its fault, and passes the nearest input without it."""

import polars as pl
import pytest

from sql_models import Models


def problems(check, model, columns, **settings):
    return Models({model: pl.DataFrame(columns)}, **settings)[check]["problem"].to_list()


@pytest.mark.parametrize(
    ("clashes", "records", "is_refused"),
    [(5, 10, False), (6, 10, True), (10, 200, False), (11, 200, True)],
)
def test_ids_may_clash_in_five_records_or_a_twentieth(clashes, records, is_refused):
    columns = {
        "source": "a.csv",
        "record": range(2, records + 2),
        "post_id": "7",
        "is_clash": [number < clashes for number in range(records)],
    }
    found = problems("a_post_id_has_one_user", "int_records", columns)
    opening = f"{clashes} records have the id of a post by another user, such as record 2 of a.csv"
    assert [problem[: len(opening)] for problem in found] == [opening] * is_refused


def test_settings_that_leave_no_post_are_named():
    columns = {"outcome": "rejected", "reason": ["late", "early", "no id"]}
    columns["is_fullest"] = [True, True, False]
    assert problems("the_settings_leave_a_post", "int_records", columns) == [
        "The settings leave no post to study (early; late). Widen them."
    ]
    columns["outcome"] = ["kept", "rejected", "rejected"]
    assert problems("the_settings_leave_a_post", "int_records", columns) == []


def test_a_users_file_with_other_ids_is_shown_one_of_the_posts():
    columns = {"user_id": ["ada", "7"], "is_listed": [True, False], "is_author": [False, True]}
    (problem,) = problems("a_listed_user_wrote_a_post", "int_users", columns)
    assert problem.endswith("the ids that the posts use, such as 7.")
    assert problems("a_listed_user_wrote_a_post", "int_users", columns | {"is_author": True}) == []


def test_only_the_excluded_name_that_fits_nobody_is_refused():
    users = {"user_id": ["1", "2"], "username": ["Ada", "bo"]}
    check = "each_excluded_name_fits_one_user"
    (problem,) = problems(check, "int_users", users, exclude_users=["@ada", "2", "cy"])
    assert problem.startswith('The setting `exclude_users` names "cy", which is not the id')


@pytest.mark.parametrize(("buckets", "found"), [(20_000, 0), (20_001, 1)])
def test_there_may_be_twenty_thousand_buckets(buckets, found):
    listed = problems("the_buckets_are_not_too_many", "int_study", {"buckets": [buckets]})
    assert ["more than 20,000 buckets" in problem for problem in listed] == [True] * found


@pytest.mark.parametrize(("groups", "found"), [(["D", "D"], 1), (["D", "R"], 0)])
def test_one_group_is_nothing_to_compare(groups, found):
    columns, check = {"user_group": groups}, "compare_by_has_two_groups"
    listed = problems(check, "int_compared_groups", columns, compare_by="party")
    assert ['has the same "party"' in problem for problem in listed] == [True] * found
