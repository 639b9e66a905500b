import re
import tomllib

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

import lab_utils_multi as lab
from gdlab.plots.lettering import cjk_font
from gdlab.wording.language import LANGUAGES, MESSAGES
from tests.controls import words
from tests.test_explorers import EXPLORERS

CHINESE = re.compile("[\u4e00-\u9fff]")
ENGLISH = re.compile("[A-Za-z]{3}")


@pytest.mark.parametrize("path", sorted(MESSAGES.glob("*.toml")), ids=lambda path: path.name)
def test_every_message_has_every_language_with_the_same_blanks(path):
    for name, texts in tomllib.loads(path.read_text("utf-8")).items():
        assert texts.keys() == set(LANGUAGES), name
        english, chinese = (set(re.findall(r"{(\w+)}", texts[code])) for code in LANGUAGES)
        assert english == chinese, name
        has_words = re.search("[A-Za-z]{2}", re.sub("{.*?}", "", texts["en"]))
        assert CHINESE.search(texts["zh"]) or not has_words, name
        assert texts["en"].count("\n") == texts["zh"].count("\n"), name


def test_reports_feedback_and_controls_follow_the_language(houses, capsys):
    lab.set_language("zh")
    hist = lab.run_gradient_descent(*houses, 10, 9.9e-7)[2]
    assert "发散" in capsys.readouterr().out and hist.verdict == "diverging"
    feedback = lab.check("cost", ...)
    assert feedback.status == "not attempted" and "提示 1" in feedback._repr_html_()
    for explore in EXPLORERS:
        explorer = explore(*houses)
        labels = " ".join(
            (element.fixed | element.shown()).get("textContent", "")
            for element in explorer.elements.values()
        )
        assert CHINESE.search(words(explorer)) and not ENGLISH.search(labels + words(explorer))


def test_figures_follow_the_language(houses):
    if not cjk_font():
        pytest.skip("no CJK font is installed")
    lab.set_language("zh")
    X, y = houses
    w, b, hist = lab.run_gradient_descent(X, y, 10, 0.01)
    lab.plot_features(X, y)
    lab.plot_fit(X, y, w, b)
    lab.plot_cost_i_w(X, y, hist)
    lab.plot_convergence({"甲": hist}, 100)
    lab.plot_convergence({"甲": [([0, 0, 0, 0], 0)]}, data=houses)
    lab.plot_fits(X, y, {"甲": (w, b)})
    lab.plot_bowls(X, y)
    lab.plot_scaling(X)
    lab.plt_equal_scale(X, X, y)
    sheets = [explore(X, y).scene.sheet for explore in EXPLORERS]
    for figure in [*map(plt.figure, plt.get_fignums()), *sheets]:
        written = " ".join(text.get_text() for text in figure.findobj(Text))
        assert CHINESE.search(written) and not ENGLISH.search(written)
