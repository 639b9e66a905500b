"""Rows that sum up others are left out wherever they stand, and rows that look so are kept."""

import pytest

from tests.tables import load, numbers

NORTH, SOUTH = "A,21,30 B,43,75", "C,62,90 D,84,121 E,15,54"
ROWS = f"{NORTH} {SOUTH}"
DATA = [[21, 30], [43, 75], [62, 90], [84, 121], [15, 54]]


def table(rows):
    """Spaces part the rows, and _ stands for a space."""
    return load("\n".join(["name,x,price", *rows.split()]).replace("_", " "))


@pytest.mark.parametrize(
    "rows",
    [
        f"{ROWS} Total,225,370 Average,45,74",
        f"{ROWS} Average,45,74 Median,43,75 Max,84,121 Min,15,30",
        f"{ROWS} 平均分,45,74 最高分,84,121",
        f"{ROWS} Total,225,370 Source:_a_survey,,",
        f"{ROWS} Total_sales,225,61.5",
        f"{ROWS} TOTAL:,999,999",
        f"{ROWS} Mean,1,1",
        f"{ROWS} Total,225,370 Checked,, Total,450,740",
        f"{NORTH} N_total,64,105 {SOUTH} S_total,161,265 Grand_total,225,370 Total,675,1110",
        f"{ROWS} Total,250,400 Average,41.7,66.7",
        f"{NORTH} N_total,80,130 {SOUTH} S_total,161,265",
        f"{ROWS} Total,many,",
        f"{ROWS} ,225,370",
        f"{ROWS} ,225,370 ,45,74",
        f"World,225,370 {ROWS}",
        f"Total,999,999 {ROWS} Total,999,999",
        f"Average,45,74 {ROWS}",
        f"{NORTH} North_Total,64,105 {SOUTH} South_Total,161,265 Total,225,370",
        f"Total_north,64,105 {NORTH} Total_south,161,265 {SOUTH}",
        f"{NORTH} N_mean,32,52.5 {SOUTH} S_mean,53.7,88.3 Grand_mean,45,74",
        f"{NORTH} N_sum,64,105 N_avg,32,52.5 {SOUTH} S_sum,161,265 S_avg,54,88",
        f"A,21,30 A_total,21,30 B,43,75 B_total,43,75 {SOUTH} C_total,161,265",
        f"{NORTH} 小_计,70,110 {SOUTH} 小_计,170,270",
        f"{NORTH} Subtotal,70,110 {SOUTH}",
        "Average,21,30 B,43,75 N_total,64,9 Average,62,90 D,84,121 E,15,54 S_total,161,9",
        f"{NORTH} N_total,64,105 {SOUTH} S_total,999,999 Grand_total,7,7 Total,8,8",
    ],
    ids=lambda rows: rows.replace(NORTH, "").replace(SOUTH, "/"),
)
def test_summaries_are_left_out(rows):
    assert numbers(table(rows)) == DATA


@pytest.mark.parametrize(
    "rows",
    [
        f"{ROWS} Average,90,33",
        f"{ROWS} Average,45,33",
        f"{ROWS} Average,47,77",
        f"{ROWS} Summer,225,12",
        f"{ROWS} Total_SA,900,990",
        f"{ROWS} Total_SA,250,30",
        f"{ROWS} Consum,225,12",
        f"{ROWS} F,45,74",
        f"{ROWS} F,225,74",
        f"{ROWS} F,226,372",
        f"{ROWS} Max,50,60",
        f"{ROWS} Total_Recall,50,60",
        f"{ROWS} A_long_review_that_speaks_of_a_total_failure,225,12",
        f"{NORTH} Total,50,60 {SOUTH}",
        f"{ROWS} Total,1,2 Total,3,4 Total,5,6",
        "合计,1,2 合计,3,5 合计,4,9",
        "A,1,1 B,2000,3000 Max,2001,3001",
        "Poor,10,20 Average,20,40 Good,30,60",
        "A,10,20 B,30,60 Average,20,40 C,11,21 D,35,66 Average,90,17",
        "A,0,1 B,1,1 C,1,0 Average,1,1",
        "A,-50,-9 B,50,9 Average,0,0",
        "A,2000,2000 B,2020,2020 Average,2011,2011",
        "Men,1,2 Total,3,4 Men,5,6 Total,7,8",
        "A,0,0 B,1,2 C,2,4 D,3,6 E,6,12",
    ],
    ids=lambda rows: rows.replace(NORTH, "").replace(SOUTH, "/"),
)
def test_rows_that_only_look_like_summaries_are_data(rows):
    assert len(table(rows).y) == len(rows.split())


def test_a_last_row_below_a_total_is_kept_unless_it_is_their_mean():
    assert numbers(table(f"{ROWS} ,225,370 F,1,2")) == [*DATA, [1, 2]]


def test_a_grade_or_a_title_above_a_total_is_data():
    assert numbers(table(f"Total_Recall,5,10 {ROWS} Total,230,380")) == [[5, 10], *DATA]
    assert numbers(table(f"{ROWS} Average,5,10 Total,230,380")) == [*DATA, [5, 10]]


def test_a_mean_may_be_rounded_to_hundreds():
    assert len(table("A,10,151500 B,30,268050 Average,20,209800").y) == 2


def test_the_mean_of_a_single_group_may_be_followed_by_the_grand_mean():
    assert numbers(table(f"{ROWS} North_average,45,74 Grand_average,45,74")) == DATA


def test_labels_leave_a_column_of_numbers_what_it_is():
    loaded = load("year,price\n2024,10\n2025,30\nTotal,40\nAverage,20\n")
    assert numbers(loaded) == [[2024, 10], [2025, 30]]


def test_the_summary_names_each_and_counts_none_as_a_gap(capsys):
    table(f"{NORTH} N_total,64, {SOUTH} S_total,161,265 ,225,370")
    assert capsys.readouterr().out.splitlines()[2:] == [
        'Left out as summaries of other rows: line 4 ("N total"), line 8 ("S total"), line 9.',
        'Left out as text: ["name"].',
    ]


def test_a_long_list_of_lines_is_cut_short(capsys):
    assert len(table(f"{NORTH} Subtotal,64,105 " * 50).y) == 100
    assert 'line 91 ("Subtotal"), and 20 more.' in capsys.readouterr().out
