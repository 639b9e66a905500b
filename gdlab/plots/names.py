"""What to call the columns in figures and widgets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_data
from gdlab.inputs.houses import house_column
from gdlab.plots.lettering import drawable, worded
from gdlab.wording.formatting import number
from gdlab.wording.language import LANGUAGES, fault, say, say_in

PRICE = "figures.price"
HOUSE_COLUMNS = ["figures.size", "figures.bedrooms", "figures.floors", "figures.age", PRICE]
UNIT = re.compile(r"(?<=\S)( \(.+\)|（.+）)$")


@dataclass(frozen=True)
class Names:
    features: list[str]
    target: str

    @property
    def in_dollars(self) -> bool:
        return any(self.target == say_in(language, PRICE) for language in LANGUAGES)

    def amount(self, value: float, digits: int = 4) -> str:
        """A value of the target, without its sign."""
        size = abs(value)
        if self.in_dollars and size >= 1e-3:
            return worded("dollars", amount=number(1000 * size, 1))
        return number(size, digits)

    def drawn_feature(self, column: int) -> str:
        return _drawn(self.features[column], f"x[{column}]")

    def drawn_quantity(self, column: int) -> str:
        """Without a unit in brackets, which a weight or a scaled feature does not have."""
        bare = [UNIT.sub("", name) for name in self.features]
        name = self.drawn_feature(column)
        return UNIT.sub("", name) if bare.count(bare[column]) == 1 else name

    def drawn_parameter(self, index: int) -> str:
        """The name of one of [*w, b]."""
        if index == len(self.features):
            return "b"
        return worded("weight", index=index, name=self.drawn_quantity(index))

    def drawn_briefly(self, index: int) -> str:
        """The shortest name for one of [*w, b]."""
        return "b" if index == len(self.features) else self.drawn_quantity(index)

    def drawn_target(self) -> str:
        return _drawn(self.target, "y")

    def drawn_bare_target(self) -> str:
        return UNIT.sub("", self.drawn_target())


def _drawn(name: str, stand_in: str) -> str:
    english = {say_in("zh", key): say_in("en", key) for key in HOUSE_COLUMNS}
    return drawable(" ".join(name.split()), english.get(name, stand_in))


def _default_name(values: Array, plain: str) -> str:
    column = house_column(values)
    return plain if column is None else say(HOUSE_COLUMNS[column])


def named_data(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    target_name: str | None = None,
) -> tuple[Array, Array, Names]:
    """Checked data and its names: those given, else pandas', else the lab's, else plain ones."""
    if feature_names is None:
        feature_names = getattr(X, "columns", getattr(X, "name", None))
    if target_name is None:
        target_name = getattr(y, "name", None)
    X, y = as_data(X, y)
    count = X.shape[1]
    if feature_names is None:
        feature_names = [_default_name(X[:, j], f"x[{j}]") for j in range(count)]
    if target_name is None:
        target_name = _default_name(y, "y")
    features = [
        str(name) for name in ([feature_names] if np.isscalar(feature_names) else feature_names)
    ]
    if len(features) != count:
        raise fault("inputs.per_feature", name="feature_names", count=len(features), features=count)
    return X, y, Names(features, str(target_name))
