"""The files that load_table reads and refuses."""

import csv
import subprocess
import sys
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from gdlab.wording.language import InputError
from lab_utils_multi import load_table, set_language
from tests.browser import ROOT
from tests.strategies import problems, quick
from tests.tables import BODY, CLEAN, GERMAN, NUMBERS, load, numbers

SAME_TABLE = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n9", "\n\n , \n9") + ",,\n",
    "spare delimiters": CLEAN.replace("\n", ",\n"),
    "spare delimiters below the header": "mass,power,price\n" + BODY.replace("\n", ",\n"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "aligned by spaces": "  " + CLEAN.replace(",", "    ").replace("\n", " \n  "),
    "savetxt's header": "# " + CLEAN.replace(",", " "),
    "title": "Cars of 2025 and 2026\nYear,2026\n\n" + CLEAN,
    "title over tabs and text": "Car sales\nmodel\tmass\tpower\tprice\n"
    + "".join(f"Mark IV,{row}\n" for row in BODY.split()).replace(",", "\t"),
    "sep line": "sep=;\n" + GERMAN,
    "decimal commas": GERMAN,
    "decimal commas and thousands": GERMAN.replace("1250", "1.250").replace("2040", "2.040"),
    "decimal commas in quotes": CLEAN.replace("18.5", '"18,5"').replace("12.25", '"12,25"'),
    "thousands": CLEAN.replace("1250", '"1,250"').replace("2040", '"2,040"'),
    "thousands by spaces": GERMAN.replace("1250", "1\u00a0250"),
    "currency": CLEAN.replace(",18", ",$18").replace(",12.", ",$12.").replace(",47", ",$47"),
    "currency in the first row only": CLEAN.replace(",18", ",$18"),
    "R's write.table": '"mass" "power" "price" "note"\n'
    + "".join(f'"{i}" {r.replace(",", " ")} "a \\"b\\" c"\n' for i, r in enumerate(BODY.split())),
    "Markdown": CLEAN.replace(",", " | ").replace("price\n", "price\n--- | --- | ---\n"),
    "Chinese keyboard": CLEAN.replace(",", "，").replace("18.5", "１８．５"),
    "a row of odd spaces": CLEAN.replace("\n9", "\n\u3000,\t\n9"),
    "a spare delimiter and a remark": CLEAN.replace("\n", ",\n").replace("47,", "47,dear"),
    "notes below": CLEAN
    + "\nSource: a brochure, 2025\nPrices in thousands,,\n1,Provisional figure\n",
    "more footnotes than rows": "Cars,2025\n" + CLEAN + "1,see the brochure\n" * 5,
    "notes below aligned columns": CLEAN.replace(",", "  ") + "From a brochure of 2025\n",
    "row numbers": ",mass,power,price\n"
    + "".join(f"{i},{r}\n" for i, r in enumerate(BODY.split())),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_same_table_however_it_is_saved(form):
    table = load(SAME_TABLE[form], " PRICE ")
    assert numbers(table) == NUMBERS
    assert (table.feature_names, table.target_name) == (["mass", "power"], "price")


@pytest.mark.parametrize(
    ("name", "encoding"), [("车重", "gbk"), ("Höhe", "cp1252"), ("año", "cp1252"), ("Δx", "utf-8")]
)
def test_names_in_other_encodings(name, encoding):
    assert load(CLEAN.replace("mass", name).encode(encoding)).feature_names == [name, "power"]


def test_the_chinese_edition_reads_a_few_letters_of_gbk():
    set_language("zh")
    table = load(("size,bedrooms,price\n" + "89.5平米,3,300\n" * 7).encode("gbk"))
    assert (table.feature_names[0], table.X[0, 0]) == ("size (平米)", 89.5)
    assert load(CLEAN.replace("mass", "Größe")).feature_names[0] == "Größe"


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("-$5", -5),
        ("$-5", -5),
        ("−5", -5),
        ("－５．５", -5.5),
        ("+.5", 0.5),
        ("0", 0),
        ("1.5E-3", 0.0015),
        ("1'250.5", 1250.5),
        ("1.234.567,5", 1234567.5),
        ("0,125", 0.125),
        ("12,5 €", 12.5),
        ("$221,900", 221900),
        ("-£1,250", -1250),
        ("￥1,250", 1250),
        ("1,250元", 1250),
        ("$3.459", 3.459),
        ("$1,5", 1.5),
    ],
)
def test_ways_to_write_a_number(cell, value):
    assert load(f'x,price\n1,"{cell}"\n2,"{cell}"\n').y.tolist() == [value, value]


def test_dollars_show_that_commas_group_thousands():
    assert numbers(load('x,price\n"1,180","$221,900"\n')) == [[1180, 221900]]
    assert numbers(load("x;price\n1180;$221,900\n")) == [[1180, 221900]]


def test_the_limit_of_the_csv_module_is_left_as_it_was():
    before = csv.field_size_limit()
    load(CLEAN)
    with pytest.raises(InputError):
        load(CLEAN + "1,2\n")
    assert csv.field_size_limit() == before < 10**6


@pytest.mark.parametrize("rows", [197, 200, 398, 399, 400, 601])
def test_a_table_ends_rightly_at_any_length(capsys, rows):
    body = "".join(f"r,{i},{i % 7}\n" for i in range(rows))
    table = load(f"name,x,price\n{body}Total,0,0\nNotes\nSource: none\n")
    assert table.X.ravel().tolist() == list(range(rows))
    said = capsys.readouterr().out
    assert f'line {rows + 2} ("Total").' in said
    assert f'data: line {rows + 3} ("Notes"), line {rows + 4} ("Source: none").' in said


@pytest.mark.parametrize("years", ["2023,2024,2025", "2025年,2020年,2010年"])
def test_a_header_of_years_asks_for_a_target(years):
    with pytest.raises(InputError, match=f'target="{years.split(",")[1]}"'):
        load(f"Tons landed,by port,and by year\nport,{years}\nA,1,2,\nB,4,5,\n", None)


@pytest.mark.parametrize(
    "rows",
    [
        "1990,2005 7,8",
        "1990,2020,2005 7,8,9",
        "1990,2005,2020 1991,1999,2001",
        "1990,2005,31 7,8,9",
    ],
)
def test_years_may_be_data(rows):
    assert len(load(rows.replace(" ", "\n"), None).y) == 2


def test_without_a_header_every_row_is_kept_and_the_last_column_is_the_target():
    assert numbers(load(BODY, None)) == NUMBERS
    assert numbers(load("Cars\n" + BODY, None)) == NUMBERS
    assert load(BODY, "column 1").y.tolist() == [1250, 980, 2040]


def test_an_unnamed_last_column_is_read_where_no_comma_can_have_split_a_number():
    assert load("x;price;\n1;2;3\n").feature_names == ["x", "column 3"]


def test_months_are_not_numbers():
    assert load("month,x,price\n03.2020,1,2\n04.2020,3,4\n").feature_names == ["x"]


def test_numbers_as_names():
    assert load("2024,2025,price\n" + BODY).feature_names == ["2024", "2025"]


def test_text_and_dates_are_left_out_aloud(capsys):
    rows = "".join(
        f'"Model {i}, red\nas new",0{i}.02.2025,{r}\n' for i, r in enumerate(BODY.split(), 1)
    )
    assert numbers(load("model,sold,mass,power,price\n" + rows)) == NUMBERS
    assert '"model", "sold"' in capsys.readouterr().out


def test_features_pick_and_order_columns_and_ignore_faults_elsewhere():
    assert load(CLEAN, features=["Power", "mass"]).X[0].tolist() == [75, 1250]
    assert load(CLEAN.replace("51", "?"), features="mass").X.shape == (3, 1)


LONG = "x,price\n" + "1,2\n" * 500


@pytest.mark.parametrize(
    ("content", "target", "message"),
    [
        (CLEAN, None, 'target="price".*"mass", "power", "price"'),
        (CLEAN, "cost", 'no column "cost".*"mass"'),
        (CLEAN.replace("mass", "price"), "price", "More than one"),
        ("Cars\n\n" + CLEAN.replace("\n980,51", "\n\n980,5l"), "price", 'Line 6, .* "5l"'),
        (CLEAN.replace("1250", "about 1250"), "price", 'Line 2, column "mass" holds "about 1250"'),
        (BODY.replace("1250", "heavy"), None, 'Line 1, column "column 1" holds "heavy"'),
        (CLEAN.replace("51", "5_1"), "price", 'Line 3, column "power" holds "5_1"'),
        (CLEAN.replace("51", "inf"), "price", 'Line 3, column "power" holds "inf"'),
        (CLEAN.replace("51", "1e999"), "price", "Line 3"),
        ("x,price\n88 kg,1\n190 lb,2\n", "price", 'Line 3, .* "190 lb".* same unit'),
        ("x,price\n88 kg,1\n90 kg,2\n190,3\n", "price", 'Line 4, .* "190".* same unit'),
        ('x,home,price\n1,"Elm St\nAmes",2\n3,Oak,4\n5,Ash,c. 6\n', "price", "Line 5, "),
        (CLEAN.replace("51", "long " * 99), "price", '"(long ){8}…"'),
        ("x,price\n$5,1\n€7,2\n", "price", 'Line 3, column "x"'),
        (CLEAN.replace("2040", "2,040"), "price", "Line 4 has 4 cells"),
        (CLEAN.replace("1250", "1,250"), "price", "Line 2 has 4 cells"),
        (CLEAN.replace("980,", ""), "price", "Line 3 has 2 cells"),
        ("x;price\n1.250;3\n980;4\n", "price", 'Line 2, column "x" .* thousands or a decimal'),
        ('x,price\n"1,250",3\n980,4\n', "price", 'Line 2, column "x" .* thousands or a decimal'),
        (LONG.replace(",", "\t") + "1.250\t3\n", "price", "Line 502, .* thousands or a decimal"),
        ("x;price\n1,5;3\n2.5;4\n", "price", 'Line 3, column "x" holds "2.5"'),
        (LONG + "1,2O\n", "price", 'Line 502, column "price"'),
        ('x,note,price\n1,ok,2\n3,"odd,4\n5,ok",6\n', "price", "Line 3 opens a quotation"),
        ("x,price,car\n1,2,A\n3,4,B\n", "car", '^The target "car" is text, such as "A" on line 2'),
        ("x,y,price\n1,2O,5\n3,4,c. 6\n5,6,7\n", "price", 'Line 3, column "price" .*line.$'),
        ("x,y,price\n1,2,\n3,4,\n", "price", '"price" is empty.* target="y"'),
        ("1,2,A\n3,4,B\n", None, 'target="column 2"'),
        ("x,price,,\n1,18,5,\n2,12,,\n", "price", r"Line 2 fills more cells .* \(2\)"),
        ("x,price,\n1,18,\n2,12,25\n", "price", "Line 3 fills more cells"),
        (CLEAN.replace(",47", ""), "price", "Line 4 has 2 cells"),
        (CLEAN + "2040\n", "price", "Line 5 has 1 cells"),
        (CLEAN.replace("\n980", "\nSource: a brochure\n980"), "price", "Line 3 has 1 cells"),
        ("x,price\n1,2\n3,4\nabout 5,6\n", "price", 'Line 4, column "x" holds "about 5"'),
        ('x,price\n1,"€1,459"\n2,"€1,519"\n', "price", "thousands or a decimal"),
        ("x;price\n1;1,459 $\n2;1,519 $\n", "price", "thousands or a decimal"),
        ("x;price\n1.250;$2,500\n", "price", 'column "x" .* thousands or a decimal'),
        ("name,x,price\n小计,1,2\nTotal,1,2\n", "price", "no rows"),
        ("x;price\n1;$1.250\n2;$2.500\n", "price", "thousands or a decimal"),
        ('x,refs,price\n1,7,2.5\n3,"1,4",4\n', "price", 'Line 3, column "refs" holds "1,4"'),
        ("x,price\n1,\n,4\n", "price", "no rows"),
        ("x,price\n1,18,5\n2,12,25\n", "price", "Line 2 has 3 cells"),
        ('x,price,note\n1,2,ok\n3,4,"odd\n5,6,ok\n', "price", "Line 3 opens a quotation"),
        ("", None, "no rows"),
        ("mass,price\n", "price", "no rows"),
        ("car,price\nA,1\nB,2\n", "price", "no numeric column"),
        (bytes(range(256)) * 4, None, "not readable|no rows"),
        ("1," * 50_001, None, "limit of 50,000 columns"),
        (",".join(["1"] * 202), None, "limit is 200"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named(content, target, message):
    with pytest.raises(ValueError, match=message):
        load(content, target)


def test_the_cure_for_an_ambiguous_number_works():
    assert load("x;price\n1.2500;3\n2.125;4\n").X.ravel().tolist() == [1.25, 2.125]
    assert load("x,price\n1.250,3\n2.125,4\n").X.ravel().tolist() == [1.25, 2.125]


def test_missing_oversized_and_broken_files(tmp_path):
    with pytest.raises(InputError, match="nowhere.csv"):
        load_table(tmp_path / "nowhere.csv")
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(100_000_001)
    with pytest.raises(ValueError, match="100 MB"):
        load_table(tmp_path / "big.csv")
    with pytest.raises(ValueError, match="not readable"):
        load(CLEAN, name="cars.xlsx")


def test_a_dataframe_is_told_to_become_a_file():
    with pytest.raises(InputError, match="not a DataFrame.*to_csv"):
        load_table(pd.DataFrame(NUMBERS))


def test_names_are_kept_as_written():
    assert load("# of baths,price\n2.5,1\n").feature_names == ["# of baths"]
    assert load("# rooms,price\n2,1\n").feature_names == ["# rooms"]
    assert load("# mass,price\n1.25e+03,1\n").feature_names == ["mass"]  # from np.savetxt
    assert load(CLEAN.replace("mass", "Price"), "Price").y.tolist() == [1250, 980, 2040]
    assert load(",make,x,VW\n1,VW,2,1\n2,Kia,3,0\n", "VW").y.tolist() == [1, 0]


def test_a_quoted_address_may_take_two_lines():
    assert len(load('x,price,home\n1,2,"Elm St\nAmes, 50010"\n3,4,Oak\n').y) == 2
    assert len(load('x,price,home\n1,2,"Flat\nElm St, Ames, 50010"\n3,4,Oak\n').y) == 2


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_progress_is_reported_while_a_large_file_is_read(tmp_path, monkeypatch, suffix):
    done, path = [], tmp_path / f"large.{suffix}"
    monkeypatch.setattr("gdlab.tables.load.progress_bar", lambda _: nullcontext(done.append))
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 3)), columns=list("xyz"))
    (frame.to_csv if suffix == "csv" else frame.to_excel)(path)
    load_table(path, "z")
    assert len({place for place in done if 1000 < place < path.stat().st_size}) > 3


def test_importing_the_helper_loads_no_reading_library():
    script = "import sys, lab_utils_multi; print({'chardet', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"


@pytest.mark.parametrize(
    "options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}, {"quoting": csv.QUOTE_ALL}]
)
@quick
@given(problem=problems())
def test_what_pandas_writes_is_read_to_the_last_bit(tmp_path_factory, options, problem):
    X, y = problem
    path = tmp_path_factory.getbasetemp() / "written.csv"
    pd.DataFrame(X).assign(price=y).to_csv(path, index=False, **options)
    table = load_table(path, "price")
    assert np.array_equal(table.X, X) and np.array_equal(table.y, y)


def test_a_named_text_column_is_called_text_and_a_named_yes_no_column_is_read(tmp_path):
    (path := tmp_path / "flats.csv").write_text("区,电梯,x,y\nN,有,1,2\nS,无,3,5\n", "utf-8")
    with pytest.raises(ValueError, match=r'is text.*features=\["x"\]'):
        load_table(path, "y", ["x", "区"])
    assert load_table(path, "y", ["电梯"]).X.tolist() == [[1], [0]]
