"""Which column is the target, and which are the features."""

from typing import Any

import numpy as np

from gdlab.inputs.arrays import check_feature_count
from gdlab.tables.cells import name_key
from gdlab.tables.columns import Column, Kind
from gdlab.wording.language import fault


def choose_target(columns: list[Column], name: object, has_header: bool) -> Column:
    if name is not None:
        target = _find(columns, name)
        if target.kind == Kind.EMPTY:
            raise fault("tables.empty_target", name=target, example=_example(columns))
        return target
    if has_header or columns[-1].kind == Kind.TEXT:
        raise fault("tables.need_target", example=_example(columns), names=columns)
    return columns[-1]


def _example(columns: list[Column]) -> Column:
    numeric = _numeric(columns)
    if not numeric:
        raise fault("tables.no_rows")
    return numeric[-1]


def choose_features(columns: list[Column], names: Any, target: Column) -> list[Column]:
    if names is None:
        features = [column for column in _numeric(columns) if column is not target]
    elif np.isscalar(names):
        features = [_find(columns, names)]
    else:
        features = [_find(columns, name) for name in names]
    if not features:
        raise fault("tables.no_features", name=target)
    if target in features:
        raise fault("tables.target_in_features", name=target)
    check_feature_count(len(features))
    return features


def _numeric(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.kind == Kind.NUMBERS]


def _find(columns: list[Column], name: object) -> Column:
    keys = {name_key(name), f"column {name}"}
    alike = [c for c in columns if name_key(c.name) in keys or name_key(c.title) in keys]
    exact = [column for column in alike if column.name == name]
    found = exact or alike
    if not found:
        raise fault("tables.unknown", name=name, names=columns)
    if len(found) > 1:
        raise fault("tables.repeated", name=name)
    return found[0]
