import numpy as np
import pandas as pd
import pytest

import lab_utils_multi as lab

X = np.array([[1, 2], [3, 5], [8, 3], [4, 9]])
Y = np.array([4, 1, 7, 2])


def weights(X):
    return np.ones(1 if np.ndim(X) == 1 else np.shape(X)[1])


def plot_run(X, y):
    lab.plot_cost_i_w(X, y, lab.run_gradient_descent(X, y, 5, verbose=False)[2])


NUMERIC = [
    lambda X, y: lab.compute_cost(X, y, weights(X), 1),
    lambda X, y: np.hstack(lab.compute_gradient(X, y, weights(X)[:, None], [1])),
    lambda X, y: lab.run_gradient_descent(X, y, 1e3)[0],
    lambda X, y: lab.cost_surface(X, y).w,
]
VISUAL = [
    lab.plot_features,
    plot_run,
    lambda X, y: lab.plt_equal_scale(X, X, y),
    lab.explore_learning_rate,
    lab.explore_scaling,
    lab.explore_prediction,
]
FORMS = {
    "lists": (X.tolist(), Y.tolist()),
    "integers": (X.astype(np.uint8), Y.astype(np.uint8)),
    "pandas": (pd.DataFrame(X), pd.Series(Y)),
    "nullable pandas": (pd.DataFrame(X, dtype="Int64"), pd.DataFrame(Y)),
    "y as a column": (X, Y[:, None]),
    "one feature": (X[:, 0], Y),
    "one feature in pandas": (pd.Series(X[:, 0], name="size"), Y),
}


@pytest.mark.parametrize("function", NUMERIC)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_numbers(function, form):
    plain = X[:, :1] if "one feature" in form else X
    assert function(*FORMS[form]) == pytest.approx(function(1.0 * plain, 1.0 * Y))


@pytest.mark.parametrize("function", NUMERIC + VISUAL)
def test_no_input_is_modified(function):
    for features in (np.asfortranarray(X, dtype=float), pd.Series(X[:, 0], name="size")):
        before, y = features.copy(), 1.0 * Y[:, None]
        function(features, y)
        assert np.array_equal(features, before) and np.array_equal(y[:, 0], Y)


@pytest.mark.parametrize("function", NUMERIC + VISUAL)
@pytest.mark.parametrize(
    ("features", "y", "message"),
    [
        (X, Y[:3], "4 rows but y has 3"),
        (X.T, Y, r"transposed. Pass X\.T"),
        (np.where(X == 5, np.nan, X), Y, "row 1, column 1 .* is nan"),
        (X, [1, 2, np.inf, 3], "y at row 2 .* is inf"),
        ([[1, 2], [3, "big"]], [1, 2], "row 1, column 1 .* 'big'"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), [1, 2], "row 0, column 1 .* 'x'"),
        ([[1, 2], [None, 3]], [1, 2], "row 1, column 0 .* None"),
        (X[:0], Y[:0], "empty"),
        (X, X, "single column"),
        (X * 1e200, Y, "whole column by 1e200"),
        (np.ones((4, 201)), Y, "limit is 200"),
    ],
)
def test_bad_data_gets_one_short_error(function, features, y, message):
    with pytest.raises(ValueError, match=message) as caught:
        function(features, y)
    *their_lines, error = caught.value._render_traceback_()
    assert len(str(caught.value)) < 200 and str(caught.value) in error
    assert len(their_lines) == (function.__module__ == __name__)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.run_gradient_descent(X, Y, 10, 0), "alpha is 0"),
        (lambda: lab.run_gradient_descent(X, Y, 10, -1), "alpha is -1"),
        (lambda: lab.run_gradient_descent(X, Y, 10, np.nan), "alpha is nan"),
        (lambda: lab.run_gradient_descent(X, Y, 10, "0.1"), "positive"),
        (lambda: lab.run_gradient_descent(X, Y, 0.1, 1000), "swapped.*iterations=1000, alpha=0.1"),
        (lambda: lab.run_gradient_descent(X, Y, 0.1), "alpha="),
        (lambda: lab.run_gradient_descent(X, Y, -5), "whole number"),
        (lambda: lab.run_gradient_descent(X, Y, 1e8 + 1), "100,000,000.*cost_after"),
        (lambda: lab.run_gradient_descent(X, Y, tol=-1), "tol is -1"),
        (lambda: lab.cost_surface(X, Y).cost_after(0.1, 10), "order"),
        (lambda: lab.cost_surface(X, Y).steps_to_converge(0), "alpha is 0"),
        (lambda: lab.cost_surface([[1, 2], [3]], [1, 2]), "differ in length"),
        (lambda: lab.compute_cost(X, Y, [1, 2, 3], 0), "3 values for 2 features"),
        (lambda: lab.compute_cost(X, Y, [1, 2], [1, 2]), "one number"),
        (lambda: lab.zscore_normalize_features(X[0]), "training data.*column"),
        (lambda: lab.max_scale_features(X[:1]), "one row.*training data"),
        (lambda: lab.mean_normalize_features([[1, np.nan], [1, 2]]), "row 0, column 1"),
        (lambda: lab.unscale_weights([1], 0, [1], [0]), "above 0"),
        (lambda: lab.plot_features(X, Y, ["one"]), "feature_names has 1"),
        (lambda: lab.plot_cost_i_w(X, Y, lab.run_gradient_descent(X, Y)), "Pass the hist"),
        (lambda: lab.plot_cost_i_w(X, Y, lab.run_gradient_descent(2 * X, Y)[2]), "other data"),
        (lambda: lab.plot_convergence([]), "labels"),
        (lambda: lab.plt_equal_scale(X, X[:, :1], Y), "before and after"),
        (lambda: lab.norm_plot(Y, Y), "axes"),
        (lambda: lab.load_house_data(2008), "2009"),
        (lambda: lab.set_language("fr"), '"zh"'),
        (lambda: lab.check("costs", None), '"cost"'),
    ],
)
def test_bad_arguments_name_the_cause_or_the_cure(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_advised_factor_brings_a_huge_column_within_the_limit():
    huge = np.array([[1.0, 2e101], [2, 7e260], [4, 3e259]])
    with pytest.raises(ValueError, match="column 1 .*Divide its whole column by 1e260"):
        lab.cost_surface(huge, [1, 2, 3])
    assert lab.cost_surface(huge / [1, 1e260], [1, 2, 3]).alpha_limit > 0.01


def test_a_bad_cell_is_placed_by_row_and_then_column():
    with pytest.raises(ValueError, match="row 2, column 1 "):
        lab.cost_surface([[1, 2], [3, 4], [5, np.nan]], [1, 2, 3])
