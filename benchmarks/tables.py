"""load_table against pandas.read_csv, on a million rows saved in several ways.

python -m benchmarks.tables
"""

import contextlib
import io
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.timing import made_up_data, median_ms
from lab_utils_multi import load_table


def main():
    X, y = made_up_data(1_000_000, 4)
    precise = pd.DataFrame(X, columns=list("abcd")).assign(price=y)
    short = precise.round(2)
    forms = {
        "two decimals": (short, {}),
        "full precision": (precise, {}),
        "semicolons, decimal commas": (short, {"sep": ";", "decimal": ","}),
        "spaces": (short, {"sep": " "}),
        "a quoted text column": (short.assign(street="Elm Street, north"), {}),
        "one row in 100 with a gap": (short.assign(a=short.a.where(short.index % 100 > 0)), {}),
        "GBK": (short.rename(columns={"a": "面积"}), {"encoding": "gbk"}),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, (frame, options) in forms.items():
            frame.to_csv(path, index=False, **options)
            calls = partial(pd.read_csv, path, **options), partial(load_table, path, "price")
            with contextlib.redirect_stdout(io.StringIO()):
                peer, ours = median_ms(*calls, repeats=3)
            print(f"{name:28} pandas {peer:4.0f} ms, lab {ours:4.0f} ms, {ours / peer:.1f}x")


if __name__ == "__main__":
    main()
