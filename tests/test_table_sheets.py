"""The workbooks that load_table reads and refuses."""

import datetime
import zipfile

import openpyxl
import pytest

from gdlab.wording.language import InputError
from lab_utils_multi import load_table
from tests.tables import CLEAN, NUMBERS, numbers


def copy_with(source, target, change):
    """A copy of a workbook in which each part is change(its name, its bytes)."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))


@pytest.fixture
def report(tmp_path):
    sheets = {
        "Cover": [["Cars"], ["price"]],
        "Ranges": [["measure", "low", "high"], ["price", 12.25, 47], ["mass", 980, 2040]],
        "Cars": [["mass", "power", "price"], *NUMBERS],
        "Vans": [["mass", "price"], [2500, 30], [2700, 34]],
        "Broken": [["mass", "cost"], [1, 2], [3, 4], ["heavy", 5]],
    }
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "report.xlsx")
    return tmp_path / "report.xlsx"


def test_the_first_sheet_with_the_target_is_read_unless_another_is_named(report, capsys):
    assert numbers(load_table(report, "price")) == NUMBERS
    assert capsys.readouterr().out.startswith('report.xlsx, sheet "Cars": 3 rows')
    assert load_table(report, "price", sheet="vans").y.tolist() == [30, 34]


@pytest.mark.parametrize(
    ("target", "sheet", "message"),
    [
        ("speed", None, r'sheet "Ranges" was read; sheet= .* \["Cover", "Cars", .*\n.*no column'),
        ("cost", None, 'sheet "Broken" was read.*\nLine 4'),
        ("price", "Cover", 'sheet "Cover" was read.*\nFound no rows'),
        ("price", "Buses", r'no sheet "Buses". Choose from \["Cover", "Ranges"'),
    ],
)
def test_an_error_says_which_sheet_was_read(report, target, sheet, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_table(report, target, sheet=sheet)
    assert not any("contextlib" in str(frame.path) for frame in refusal.traceback)


def test_a_wrong_stored_size_cuts_no_rows_off(tmp_path):
    book, good, path = openpyxl.Workbook(), tmp_path / "good.xlsx", tmp_path / "cars.xlsx"
    for row in (["mass", "power", "price"], *NUMBERS):
        book.active.append(row)
    book.save(good)
    copy_with(good, path, lambda name, part: part.replace(b'ref="A1:C4"', b'ref="A1:C2"'))
    assert numbers(load_table(path, "price")) == NUMBERS
    with pytest.raises(InputError, match='^The sheet "Sheet" was read.\n'):
        load_table(path, "speed")


def test_a_text_file_has_no_sheets(tmp_path):
    (tmp_path / "cars.csv").write_text(CLEAN)
    with pytest.raises(InputError, match="Leave out sheet="):
        load_table(tmp_path / "cars.csv", "price", sheet="Cars")


def test_a_workbook(tmp_path, capsys):
    book, path = openpyxl.Workbook(), tmp_path / "cars.xlsx"
    book.active.append(["Notes"])
    sheet, day = book.create_sheet("Cars"), datetime.date(2025, 1, 2)
    for row in (
        ["Title"],
        [],
        [None, "x", "sold", "price"],
        [None, 1.234, day, "7,5"],
        [None, 2, day, 8],
        [None, 3, "two\r\nlines", 9],
    ):
        sheet.append(row)
    book.save(path)
    assert numbers(load_table(path, "price")) == [[1.234, 7.5], [2, 8], [3, 9]]
    assert '"Cars"' in capsys.readouterr().out
    sheet["B5"] = "#DIV/0!"
    book.save(path)
    with pytest.raises(ValueError, match='Line 5, column "x" holds "#DIV/0!"'):
        load_table(path, "price")


def test_a_stray_cell_far_away_does_not_widen_the_table(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "cars.xlsx"
    for row in (["mass", "power", "price"], *NUMBERS):
        book.active.append(row)
    book.active["XFD1"], book.active["XFC3"] = " ", "check"
    book.save(path)
    assert numbers(load_table(path, "price")) == NUMBERS


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("xl/worksheets/sheet1.xml", b"<worksheet><sheetData><row", "not readable"),
        ("xl/styles.xml", b"<styleSheet><fills><fill/></fills></styleSheet>", "not readable"),
        ("xl/worksheets/sheet1.xml", b" " * 1_000_001, "unpacks to more than the limit of 1 MB"),
    ],
    ids=["sheet", "styles", "too big"],
)
def test_a_bad_workbook_gets_one_short_error(tmp_path, monkeypatch, part, content, message):
    monkeypatch.setattr("gdlab.tables.workbook.MAX_UNPACKED_MB", 1)
    good, bad = tmp_path / "good.xlsx", tmp_path / "bad.xlsx"
    openpyxl.Workbook().save(good)
    copy_with(good, bad, lambda name, original: content if name == part else original)
    with pytest.raises(InputError, match=message):
        load_table(bad)
