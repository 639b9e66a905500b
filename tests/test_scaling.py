import numpy as np
import pytest
from hypothesis import given
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, StandardScaler

import lab_utils_multi as lab
from tests.strategies import problems, quick


def centred_min_max(X):
    return StandardScaler(with_std=False).fit_transform(MinMaxScaler().fit_transform(X))


ORACLES = {
    lab.max_scale_features: MaxAbsScaler().fit_transform,
    lab.mean_normalize_features: centred_min_max,
    lab.zscore_normalize_features: StandardScaler().fit_transform,
}


@pytest.mark.parametrize("scaler", ORACLES)
@quick
@given(problems(fewest_rows=2))
def test_scalers_match_scikit_learn_and_can_be_undone(scaler, problem):
    X = np.column_stack([problem[0], -np.abs(problem[1]), np.zeros(len(problem[1]))])
    X_norm, offset, scale = scaler(X)
    assert X_norm == pytest.approx(ORACLES[scaler](X), abs=1e-10)
    assert X_norm == pytest.approx((X - offset) / scale)
    w = np.linspace(-2, 3, X.shape[1])
    w_raw, b_raw = lab.unscale_weights(w, 4, offset, scale)
    assert X @ w_raw + b_raw == pytest.approx(X_norm @ w + 4)


@pytest.mark.parametrize("column", [[0.1] * 3, [0.1] * 100_001, [0.3, 0.1 + 0.2], [7, 7], [0, 0]])
def test_a_constant_column(column):
    X = np.column_stack([column, np.arange(len(column))])
    for scaler in (lab.mean_normalize_features, lab.zscore_normalize_features):
        X_norm, _, scale = scaler(X)
        assert not X_norm[:, 0].any() and scale[0] == 1
    assert np.isfinite(lab.max_scale_features(X)[0]).all()


def test_a_feature_in_tiny_units_is_not_taken_for_constant():
    assert lab.zscore_normalize_features([[1e-20], [3e-20]])[0].ravel() == pytest.approx([-1, 1])
