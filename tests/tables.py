"""What the tests of load_table share."""

import tempfile
from pathlib import Path

import numpy as np

from lab_utils_multi import load_table

CLEAN = "mass,power,price\n1250,75,18.5\n980,51,12.25\n2040,190,47\n"
NUMBERS = [[1250, 75, 18.5], [980, 51, 12.25], [2040, 190, 47]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
BODY = CLEAN.partition("\n")[2]


def load(content, target="price", features=None, name="cars.csv"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path, target, features)


def numbers(table):
    return np.column_stack([table.X, table.y]).tolist()
