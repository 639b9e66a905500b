"""The rows and columns that load_table uses, and what it says of the others."""

import json

import pytest

from gdlab.wording.language import InputError
from lab_utils_multi import set_language
from tests.tables import BODY, CLEAN, NUMBERS, load, numbers

SURVEY = """Cars
id,model,mass,power,used,spare,price
71,A,1250,75,yes,,18.5
12,B,NA,51,no,,12.25
93,C,2040,?,No,,47
44,D,1100,60,YES,,15
55,E,1500,90,no,,22
"""


def test_the_summary_accounts_for_every_row_and_column(capsys):
    assert numbers(load(SURVEY)) == [[1250, 75, 18.5], [1100, 60, 15], [1500, 90, 22]]
    assert capsys.readouterr().out.splitlines() == [
        'cars.csv: 3 rows used. Target: "price". Features: ["mass", "power"].',
        "The table starts with its header, on line 2.",
        'Rows left out for a gap: 2. Gaps by column: "mass" (1), "power" (1).',
        'Left out as row labels: ["id"].',
        'Left out as yes/no: ["used"]. Name one in features to read it as 1 and 0.',
        'Left out as text: ["model"].',
        'Left out as empty: ["spare"].',
    ]
    set_language("zh")
    load(SURVEY)
    assert "使用了 3 行" in capsys.readouterr().out


def test_labels_and_answers_are_used_when_named():
    X = load(SURVEY, features=["id", "used"]).X
    assert X.T.tolist() == [[71, 12, 93, 44, 55], [1, 0, 0, 1, 0]]
    assert load("x,sold\n1,TRUE\n2,FALSE\n", "sold").y.tolist() == [1, 0]


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "#N/A", "NaN", "null", "?", "-", "—", "."])
def test_a_row_with_a_gap_is_left_out(gap):
    assert numbers(load(CLEAN.replace("1250", gap))) == NUMBERS[1:]
    assert numbers(load(BODY.replace("1250,75", f"{gap},{gap}"), None)) == NUMBERS[1:]


@pytest.mark.parametrize(
    ("rows", "said", "kept"),
    [
        ("1,,3,4 2,,,5 3,7,1,6 4,,2,7", '"b" (3), "c" (1)', ["a", "c"]),
        ("1,2,3,4 2,3,x,5 3,4O,1,6 4,5,2,7", 'Line 3, column "c"', ["a"]),
        ("1,2,3, 2,3,4, 3,4,5, 4,5,,7", '"price" (3), "c" (1)', ["a", "b"]),
        ("1,,,4 ,2,,5 ,,3,6", '"a" (2), "b" (2), "c" (2)', ["a"]),
    ],
    ids=["gaps", "two typos", "gaps in the target", "gaps everywhere"],
)
def test_the_features_that_an_error_offers_load_at_the_first_try(rows, said, kept):
    content = "\n".join(["a,b,c,price", *rows.split()])
    with pytest.raises(InputError) as refusal:
        load(content)
    message, _, offered = str(refusal.value).partition("features=")
    assert said in message
    assert load(content, features=json.loads(offered)).feature_names == kept


@pytest.mark.parametrize("name", ["", "id", "No.", "rownames", "序号", "PassengerId", "Unnamed: 0"])
def test_labels_are_not_features(name):
    assert load(f"{name},x,price\n7,1,5\n3,2,4\n9,3,8\n").feature_names == ["x"]


@pytest.mark.parametrize(("name", "cells"), [("paid", "123"), ("id", "112"), ("NO", ["1.5", 2, 3])])
def test_data_is_not_taken_for_labels(name, cells):
    assert load(f"{name},price\n" + "".join(f"{c},5\n" for c in cells)).feature_names == [name]


@pytest.mark.parametrize("unit", ["平米", " kg", "%", "元/平", " sq ft", "m2", " °C"])
def test_a_shared_unit_moves_into_the_name(unit):
    content = f"x,price\n61.5{unit},1\n-,2\n88{unit},3\n"
    table = load(content)
    assert (table.X.T.tolist(), table.feature_names) == ([[61.5, 88]], [f"x ({unit.strip()})"])
    assert numbers(load(content, features=table.feature_names)) == numbers(table)


@pytest.mark.parametrize("kinds", ["1st 3rd 3rd", "1Story 1Story 1.5Fin", "Civic Golf 911"])
def test_categories_that_start_with_a_digit_are_text(kinds):
    rows = "".join(f"{kind},{i},{i % 7}\n" for i, kind in enumerate(kinds.split() * 30))
    assert load("kind,x,price\n" + rows).feature_names == ["x"]


@pytest.mark.parametrize(
    "other", ["555.123.4567", '"2,5"', "1.000.000", "n/a", "9 kg", "x" * 10**6], ids=len
)
def test_a_column_that_is_not_used_changes_nothing(other):
    content = f"other,x,price\n{other},1.250,2.125\n{other},1.500,3.375\n"
    assert numbers(load(content, features=["x"])) == [[1.25, 2.125], [1.5, 3.375]]


@pytest.mark.parametrize(
    ("last", "is_data"),
    [
        ("Total,20,99", False),
        ("Mean,5,7.8", False),
        (",20,31", False),
        ("Average,9,3", True),
        ("E,5,7.75", True),
    ],
)
def test_a_last_row_that_sums_up_is_left_out(capsys, last, is_data):
    table = load(f"grade,x,price\nA,2,3\nB,4,7\nC,6,9\nD,8,12\n{last}\n")
    assert len(table.y) == 4 + is_data
    assert ("Left out line 6" in capsys.readouterr().out) != is_data


def test_rows_that_only_look_like_totals_are_data():
    assert len(load("x,price\n0,0\n1,2\n2,4\n3,6\n").y) == 4
    assert len(load("who,x,price\nMen,1,2\nTotal,3,4\nMen,5,6\nTotal,7,8\n").y) == 4


def test_a_number_as_target_never_costs_a_row_of_data(capsys):
    assert numbers(load("1,2,3\n4,5,6\n", 2)) == [[1, 3, 2], [4, 6, 5]]
    assert "No header was found" in capsys.readouterr().out
    assert numbers(load("0,1,2\n4,5,6\n", 2)) == [[4, 5, 6]]
    assert numbers(load("land,2019,2020\nA,1,2\nB,4,5\n", "2020")) == [[1, 2], [4, 5]]
