"""What to call the columns in figures and widgets."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_data
from gdlab.inputs.houses import FEATURE_NAMES, PRICE_NAME, is_house_sales
from gdlab.plots.lettering import drawable
from gdlab.wording.formatting import text_width
from gdlab.wording.language import fault

LONGEST_LABEL = 28


@dataclass(frozen=True)
class Names:
    features: list[str]
    target: str

    @property
    def in_dollars(self) -> bool:
        return self.target == PRICE_NAME

    def drawn_feature(self, column: int) -> str:
        return _fitted(drawable(self.features[column], f"x[{column}]"))

    def drawn_parameter(self, index: int) -> str:
        """The name of one of [*w, b]."""
        if index == len(self.features):
            return "b"
        return f"w[{index}], for {self.drawn_feature(index)}"

    def drawn_target(self) -> str:
        return _fitted(drawable(self.target, "y"))


def _fitted(name: str) -> str:
    """Long names lose their middle, or they would run into the next panel's."""
    fitted, keep = name, LONGEST_LABEL // 2
    while text_width(fitted) > LONGEST_LABEL:
        fitted, keep = f"{name[:keep]}…{name[-keep:]}", keep - 1
    return fitted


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
    own_features, own_prices = is_house_sales(X, y)
    if feature_names is None:
        feature_names = FEATURE_NAMES if own_features else [f"x[{j}]" for j in range(count)]
    if target_name is None:
        target_name = PRICE_NAME if own_prices else "y"
    features = [
        str(name) for name in ([feature_names] if np.isscalar(feature_names) else feature_names)
    ]
    if len(features) != count:
        raise fault("inputs.per_feature", name="feature_names", count=len(features), features=count)
    return X, y, Names(features, str(target_name))
