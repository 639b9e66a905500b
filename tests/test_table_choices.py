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


@pytest.mark.parametrize(
    "gap",
    ["", " ", "NA", "n/a", "#N/A", "NaN", "null", "?", "-", "—", "."]
    + ["－", "暂无数据", "未知", "不详", "缺失"],
)
def test_a_row_with_a_gap_is_left_out(gap):
    assert numbers(load(CLEAN.replace("1250", gap))) == NUMBERS[1:]
    assert numbers(load(BODY.replace("1250,75", f"{gap},{gap}"), None)) == NUMBERS[1:]


@pytest.mark.parametrize(
    ("rows", "said", "kept"),
    [
        ("1,,3,4 2,,,5 3,7,1,6 4,,2,7", '"b" (3), "c" (1)', ["a"]),
        ("1,2,3,4 2,3,x,5 3,4O,1,6 4,5,2,7", 'Line 3, column "c"', ["a"]),
        ("1,2,3, 2,3,4, 3,4,5, 4,5,,7", '"price" (3), "c" (1)', ["a", "b"]),
        ("1,,,4 2,3,,5 3,4,5,6 ,,6, 4,5,,7 5,,,8", "allow, 5, with", ["a"]),
        ("1,,x,4 2,,4,5 3,,5,6 4,5,6,7", 'holds "x"', ["a"]),
        ("1,,,4 ,2,,5 ,,3,6", '"a" (2), "b" (2), "c" (2)', ["a"]),
    ],
    ids=[
        "gaps",
        "two typos",
        "gaps in the target",
        "nested gaps",
        "a typo and gaps",
        "gaps everywhere",
    ],
)
def test_the_features_that_an_error_offers_load_at_the_first_try(rows, said, kept):
    content = "\n".join(["a,b,c,price", *rows.split()])
    with pytest.raises(InputError) as refusal:
        load(content)
    message, _, offered = str(refusal.value).partition("features=")
    assert said in message
    assert load(content, features=json.loads(offered)).feature_names == kept


@pytest.mark.parametrize(
    "name",
    ["", "id", "No.", "rownames", "序号", "PassengerId", "Unnamed: 0"]
    + ["Serial No.", "PID", "房源号"],
)
def test_labels_are_not_features_even_if_one_repeats(name):
    rows = "".join(f"{label},{x},5\n" for x, label in enumerate([7, 3, 9, 4, 3.0, 8]))
    assert load(f"{name},x,price\n{rows}").feature_names == ["x"]


def test_an_id_may_repeat_often():
    assert load("shop_id,x,price\n1,1,5\n1,2,4\n2,3,8\n2,4,9\n").feature_names == ["x"]


def test_no_features_are_offered_that_would_lose_the_decimal_mark():
    with pytest.raises(InputError, match='holds "x".*delete the line.$'):
        load("a;b;price\n1,5;1.250;3\nx;2.500;4\n2,5;980;5\n")


@pytest.mark.parametrize("words", ["yes no", "True FALSE", "是 否", "有 无"])
def test_yes_is_one_and_no_is_zero(words):
    yes, no = words.split()
    content = f"sold,price\n{yes},5\n{no},6\n,7\n{yes},8\n"
    assert numbers(load(content, features=["sold"])) == [[1, 5], [0, 6], [1, 8]]


def test_a_label_leaves_yes_and_no_what_they_are():
    assert numbers(load("sold,price\nyes,5\nno,6\nTotal,11\n", features="sold")) == [[1, 5], [0, 6]]


def test_a_last_row_may_hold_an_answer_and_one_number():
    content = "car,sold,a,b,c,price\nVW,no,1,2,3,4\nKia,yes,,,,8\n"
    assert numbers(load(content, features="sold")) == [[0, 4], [1, 8]]


def test_a_note_with_a_year_is_padded_to_the_width_of_the_table(capsys):
    assert len(load("a,b,c,price\n1,2,3,4\n5,6,7,8\nUpdated,2025,,\n").y) == 2
    assert 'data: line 4 ("Updated")' in capsys.readouterr().out


def test_a_column_with_a_third_answer_is_text(capsys):
    content = "x,rust,price\n" + "1,No,2\n3,Yes,4\n" * 150 + "5,Light,6\n"
    load(content)
    assert 'Left out as text: ["rust"]' in capsys.readouterr().out
    with pytest.raises(InputError, match='such as "Light" on line 302'):
        load(content, features=["rust"])


def test_half_of_the_rows_may_have_a_gap():
    assert len(load("a,b,price\n1,,2\n3,4,5\n").y) == 1


@pytest.mark.parametrize("last", ["Kia,NA,NA,NA,NA", "Kia,,,7,8", "Kia,yes,,,8", ",,?,,"])
def test_a_last_row_with_gaps_is_no_note(capsys, last):
    load(f"car,sold,a,b,price\nVW,no,1,2,3\nBMW,yes,4,5,6\n{last}\n")
    assert "Rows left out for a gap: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "unit", "title"),
    [
        ("总价（万元）", "万", "总价（万元）"),
        ("总价（万）", "万元", "总价（万）"),
        ("总价（元）", "万", "总价（元） (万)"),
        ("Mass [KG]", " kg", "Mass [KG]"),
        ("share (%)", "%", "share (%)"),
        ("mast", " m", "mast (m)"),
        ("length (km)", " m", "length (km) (m)"),
    ],
)
def test_a_unit_that_the_name_states_is_not_doubled(name, unit, title):
    assert load(f"{name},price\n1{unit},2\n3{unit},4\n").feature_names == [title]


@pytest.mark.parametrize(
    ("name", "cells"), [("paid", "123"), ("No", "11223"), ("NO", ["1.5", 2, 3])]
)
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


def test_a_number_as_target_never_costs_a_row_of_data(capsys):
    assert numbers(load("1,2,3\n4,5,6\n", 2)) == [[1, 3, 2], [4, 6, 5]]
    assert "No header was found" in capsys.readouterr().out
    assert numbers(load("0,1,2\n4,5,6\n", 2)) == [[4, 5, 6]]
    assert numbers(load("land,2019,2020\nA,1,2\nB,4,5\n", "2020")) == [[1, 2], [4, 5]]
