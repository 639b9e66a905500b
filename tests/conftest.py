import matplotlib.pyplot as plt
import pytest

from lab_utils_multi import load_house_data, set_language

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def clean_slate(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    yield
    plt.close("all")
    set_language("en")


@pytest.fixture
def houses():
    return load_house_data()
