"""The order of packages in docs/contributing.md is the order of their imports."""

import re

import pytest

from tests.browser import ROOT

ORDER = re.findall(r"`gdlab/(\w+)/`", (ROOT / "docs/contributing.md").read_text("utf-8"))


def test_every_package_is_listed():
    assert sorted(ORDER) == sorted(path.parent.name for path in ROOT.glob("gdlab/*/__init__.py"))


@pytest.mark.parametrize("package", ORDER)
def test_a_package_imports_only_those_below_it(package):
    source = "".join(path.read_text("utf-8") for path in ROOT.glob(f"gdlab/{package}/*.py"))
    assert set(re.findall(r"from gdlab\.(\w+)", source)) <= set(ORDER[ORDER.index(package) :])
