import re
import tomllib

import pytest

import lab_utils_multi as lab
from gdlab.wording.language import LANGUAGES, MESSAGES
from tests.controls import controls, words

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.mark.parametrize("path", sorted(MESSAGES.glob("*.toml")), ids=lambda path: path.name)
def test_every_message_has_every_language_with_the_same_blanks(path):
    for name, texts in tomllib.loads(path.read_text("utf-8")).items():
        assert texts.keys() == set(LANGUAGES), name
        english, chinese = (set(re.findall(r"{(\w+)}", texts[code])) for code in LANGUAGES)
        assert english == chinese, name
        assert bool(CHINESE.search(texts["zh"])) == bool(texts["en"]), name
        assert texts["en"].count("\n") == texts["zh"].count("\n"), name


def test_reports_feedback_and_controls_follow_the_language_but_figures_do_not(houses, capsys):
    lab.set_language("zh")
    hist = lab.run_gradient_descent(*houses, 10, 9.9e-7)[2]
    assert "发散" in capsys.readouterr().out and hist.verdict == "diverging"
    feedback = lab.check("cost", ...)
    assert feedback.status == "not attempted" and "提示 1" in feedback._repr_html_()
    for explore in (lab.explore_learning_rate, lab.explore_scaling, lab.explore_prediction):
        explorer = explore(*houses)
        assert CHINESE.search(words(explorer)) and CHINESE.search(
            controls(explorer)[-1].description
        )
        assert not CHINESE.search(explorer._scene.still_svg.decode())
