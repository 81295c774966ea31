import json

import polars as pl
import pytest

from content_market.common.errors import UserError


def posts_with(*cells):
    covariates = [cell and json.dumps({"vector": cell}) for cell in cells]
    return pl.DataFrame(
        {"text": list("abcd")[: len(cells)], "covariates": covariates},
        schema_overrides={"covariates": pl.String},
    )


def test_a_column_is_read_as_json_numpy_or_r_writes_it(embedded):
    summary, found = embedded(posts_with("[3,4]", "[ 0.\n -2e0]", "1, 0", None), encoder="given")
    assert found == {
        "a": pytest.approx([0.6, 0.8], abs=1e-3),
        "b": [0, -1],
        "c": [1, 0],
        "d": [0, 0],
    }
    assert summary["note"].startswith("1 of 4 texts have no given vector")


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_is_matched_by_id_and_a_post_wins_over_its_retweet(embedded, tmp_path, order):
    posts = pl.DataFrame({"text": ["a", "a", "b"], "kind": ["retweet", "original", "retweet"]})
    rows = {"ID": [0, 1, 2, 99], "Embedding": [[1.0, 1], [2, 0], [0, 5], [7, 7]]}
    pl.DataFrame(rows, strict=False)[::order].write_parquet(tmp_path / "vectors.parquet")
    summary, found = embedded(
        posts, encoder="given", vectors=tmp_path / "vectors.parquet", vector_column="embedding"
    )
    assert found == {"a": [1, 0], "b": [0, 1]}
    assert summary["note"] is None


def test_new_vectors_replace_an_earlier_builds(embedded):
    embedded(posts_with("[1, 0]"), encoder="given")
    assert embedded(posts_with("[0, 0, 1]"), encoder="given")[1] == {"a": [0, 0, 1]}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["[1, 2]", "[1, 2, 3]", "[2, 1]"], "post 1 is not a list of 2 finite numbers"),
        (["[1 2 3]", "[1 ... 3]"], "post 1 is not a list of 3"),
        ([None], "no post has a vector"),
    ],
)
def test_a_bad_vector_is_named(embedded, cells, message):
    with pytest.raises(UserError, match=message):
        embedded(posts_with(*cells), encoder="given")
