"""How figures are cut, and printed text is sorted, for a narrow page."""

import random

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from gdlab.export.halves import pieces
from gdlab.export.printed import printed_html

PANELS = [(50, 40, 400, 300), (550, 40, 400, 300)]
HEADING, KEY = (300, 5, 350, 20), (450, 370, 200, 20)


def inked(*boxes):
    pixels = np.full((400, 1000), 255, np.uint8)
    for left, top, width, height in boxes:
        pixels[top : top + height, left : left + width] = 200
    return pixels


def cut(*boxes):
    return pieces(Image.fromarray(inked(*boxes)))


def test_a_heading_and_a_key_across_the_halves_stay_whole():
    assert cut(*PANELS) == [(0, 0, 500, 400), (500, 0, 500, 400)]
    halves = [(0, 25, 500, 345), (500, 25, 500, 345)]
    assert cut(HEADING, *PANELS, KEY) == [(300, 0, 350, 25), *halves, (450, 370, 200, 30)]


def test_a_heading_is_not_cut_between_its_words():
    assert cut((300, 5, 197, 20), (503, 5, 100, 20), *PANELS)[0] == (300, 0, 303, 25)


@pytest.mark.parametrize("line", [(450, 50, 100, 1), (450, 330, 100, 1)])
def test_a_figure_that_is_drawn_across_the_middle_is_not_cut(line):
    assert cut(*PANELS, line) == []


def test_each_mark_lies_whole_in_one_piece():
    chance, were_cut = random.Random(0), 0
    for _ in range(200):
        marks = [(chance.randrange(900), chance.randrange(380), 100, 15) for _ in range(6)]
        boxes = cut(*marks)
        were_cut += bool(boxes)
        for mark in marks if boxes else []:
            shares = [(inked(mark) + inked(box) == 144).sum() for box in boxes]  # 400 in a byte
            assert sorted(shares) == [0] * (len(boxes) - 1) + [1500]
    assert 50 < were_cut < 200


def test_tables_keep_their_columns_and_sentences_may_wrap():
    table = "  名  <i>\n  10    1\n 100 1000"
    text = f" 5% |\r50% |\r\x1b[31mDone.\x1b[0m\r\n{table}\nA sentence.\n  One\n  Two\n"
    blocks = BeautifulSoup(printed_html(text), "html.parser").select("pre")
    assert [block.text.strip("\n") for block in blocks] == [
        "Done.",
        table,
        "A sentence.",
        "  One\n  Two",
    ]
    assert [block.has_attr("class") for block in blocks] == [False, True, False, False]
    assert [letter.text for letter in blocks[1].select(".double")] == ["名"]
    assert "aligned" not in printed_html("One line.  It may wrap.")
    assert printed_html("\r   \r") == ""
