"""Small changes to a learner's function. One that makes it pass has found the mistake."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations, islice, permutations, product, takewhile
from typing import Any, TypeGuard

import numpy as np

from gdlab.exercises.source import Node, Source, names, within
from gdlab.wording.language import say

SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@"}
SYMBOLS |= {ast.Pow: "**", ast.FloorDiv: "//", ast.BitXor: "^"}
CONFUSED = {"+": "- *", "-": "+", "*": "/ ** +", "/": "*", "@": "*", "**": "*", "//": "/"}
NEEDLESS = r"(np\.)?(abs|absolute|fabs|round|int|sqrt|sum|mean)"


def listed(variables: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in variables)


@dataclass(frozen=True)
class Edit:
    text: str  # of the whole cell, after the change
    line: int
    advice: str


def _is_fresh(node: Node) -> TypeGuard[ast.Assign]:
    """Whether this sets a variable without regard to its old value."""
    return isinstance(node, ast.Assign) and not names(node.value) & names(node, ast.Store)


def _terms(node: Node) -> list[Node]:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return _terms(node.left) + _terms(node.right) if is_sum else [node]


class Editor:
    def __init__(self, source: Source, function: Node, arguments: dict[str, Any]) -> None:
        """`arguments` are typical values of the function's parameters, by name."""
        self.source, self.function, first = source, function, next(iter(arguments), "")
        self.sizes = [f"len({first})", f"{first}.shape[1]"][: np.ndim(arguments.get(first, 0))]
        self.arrays = [name for name, value in arguments.items() if np.ndim(value)]
        self.parameters = [parameter.arg for parameter in function.args.args]
        self.loops = within(function, ast.For, ast.While)

    def slips(self) -> Iterator[Edit]:
        """The changes that undo a slip which has a name."""
        yield from self._orders()
        yield from self._powers()
        yield from self._sizes()
        yield from self._fixed_values()
        yield from self._axes()
        yield from self._discarded()
        yield from self._dot_products()
        yield from self._moves()
        yield from self._totals()
        yield from self._starts()
        yield from self._statistics()
        yield from self._rebound()

    def typos(self) -> Iterator[Edit]:
        """The changes of a single name, operator or call."""
        for node in within(self.function, ast.expr, ast.AugAssign):
            for new in self._alternatives(node):
                text = self.source.replaced({node: new})
                line = text.split("\n")[node.lineno - 1].strip()
                if node.lineno == node.end_lineno:
                    yield Edit(text, node.lineno, say("edits.typo", line=line))

    def stand_ins(self, outside: list[str]) -> Iterator[Edit]:
        """Put an argument, a count or a variable of a like name in place of notebook variables."""
        uses = [node for node in within(self.function, ast.Name) if node.id in outside]
        own = names(self.function, ast.Store) - set(self.parameters)
        olds = sorted({node.id for node in uses} - own)
        yield from self._unkept(olds)
        for choice in islice(product(*(self._likeliest(old, own) for old in olds)), 1, None):
            swaps = {old: new for old, new in zip(olds, choice, strict=True) if new != old}
            changes = {node: swaps[node.id] for node in uses if node.id in swaps}
            cures = [say("edits.instead", old=old, new=new) for old, new in swaps.items()]
            cure = say("edits.use", cures=say("edits.comma").join(cures))
            yield self._edit("outside", changes, names=listed(swaps), cure=cure)

    def _likeliest(self, old: str, own: set[str]) -> list[str]:
        """In `len(y_train)`, X would pass as well as y, but it is not what the learner meant."""
        parts = [part for part in old.split("_") if part in {*own, *self.parameters}]
        likely = [old, *parts, *get_close_matches(old, own), *self.parameters, *self.sizes]
        return list(dict.fromkeys(likely))

    def _unkept(self, variables: list[str]) -> Iterator[Edit]:
        """A call on a line of its own may have been expected to set these variables."""
        calls = [n for n in within(self.function, ast.Expr) if isinstance(n.value, ast.Call)]
        for node, order in product(calls, islice(permutations(variables), 6)):
            yield self._edit("unkept", {node: f"{', '.join(order)} = {self.source.of(node)}"})

    def _edit(self, key: str, changes: dict[Node, str], **facts: str) -> Edit:
        first = min(changes, key=self.source.span)
        advice = say(f"edits.{key}", old=self.source.of(first), new=changes[first], **facts)
        return Edit(self.source.replaced(changes), first.lineno, advice)

    def _with_operator(self, node: Node, symbol: str) -> str:
        left, right = (
            (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        )
        start, end = self.source.span(node)
        after, before = self.source.span(left)[1], self.source.span(right)[0]
        between = self.source.text[after:before].replace(SYMBOLS[type(node.op)], symbol, 1)
        return self.source.text[start:after] + between + self.source.text[before:end]

    def _orders(self) -> Iterator[Edit]:
        for node in within(self.function, ast.Return):
            values = [self.source.of(value) for value in getattr(node.value, "elts", [])]
            for order in islice(permutations(values), 1, 6):
                yield self._edit("order", {node: f"return {', '.join(order)}"})
        for node in within(self.function, ast.Assign):
            match node.targets[0], node.value:
                case ast.Tuple([ast.Name(first), ast.Name(second)]) as pair, ast.Call():
                    yield self._edit("unpacking", {pair: f"{second}, {first}"})

    def _powers(self) -> Iterator[Edit]:
        if found := [n for n in within(self.function, ast.BinOp) if isinstance(n.op, ast.BitXor)]:
            text = self.source.replaced(
                {self.function: self.source.of(self.function).replace("^", "**")}
            )
            yield Edit(text, found[0].lineno, say("edits.power"))

    def _sizes(self) -> Iterator[Edit]:
        whole = [n for n in within(self.function, ast.Constant) if type(n.value) is int]
        for count, size in product(sorted({n.value for n in whole if n.value > 2}), self.sizes):
            yield self._edit("fixed_size", {n: size for n in whole if n.value == count})
        for node in within(self.function, ast.Call, ast.Subscript, ast.Attribute):
            code = ast.unparse(node)
            if re.fullmatch(r"len\(\w+\)|\w+\.shape(\[\d\])?|\w+\.size", code):
                yield from (self._edit("wrong_size", {node: size}) for size in self.sizes)
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "range":
                ends = [*sorted(names(node) - {"range", "len"}), *self.sizes]
                yield from (self._edit("wrong_range", {node: f"range({end})"}) for end in ends)

    def _fixed_values(self) -> Iterator[Edit]:
        numbers = [n for n in within(self.function, ast.Constant) if type(n.value) in (int, float)]
        unused = [name for name in self.parameters if name not in names(self.function)]
        for value, name in product(sorted({n.value for n in numbers} - {0, 1, 2}), unused):
            yield self._edit("fixed_value", {n: name for n in numbers if n.value == value})

    def _axes(self) -> Iterator[Edit]:
        axes = [node for node in within(self.function, ast.keyword) if node.arg == "axis"]
        if across := [node for node in axes if ast.unparse(node.value) in ("1", "-1")]:
            yield self._edit("axis", dict.fromkeys(across, "axis=0"))

    def _discarded(self) -> Iterator[Edit]:
        changes = {
            node: f"{self.source.of(node.value.left)} = {self.source.of(node)}"
            for node in within(self.function, ast.Expr)
            if isinstance(node.value, ast.BinOp)
        }
        if changes:
            yield self._edit("discarded", changes)

    def _rebound(self) -> Iterator[Edit]:
        fresh = filter(_is_fresh, ast.iter_child_nodes(self.function))
        found = [node for node in fresh if names(node, ast.Store) <= set(self.parameters)]
        if found:
            lost = ", ".join(self.source.of(node.targets[0]) for node in found)
            yield self._edit("rebound", dict.fromkeys(found, "pass"), names=lost)

    def _dot_products(self) -> Iterator[Edit]:
        # In sum(w * x + b) the products are added up already, and the slip is another.
        sums = [n for n in within(self.function, ast.Call) if ast.unparse(n.func).endswith("sum")]
        added = [term for n in sums for whole in n.args for term in _terms(whole)]
        for node in within(self.function, ast.BinOp):
            if isinstance(node.op, ast.Mult) and node not in added:
                left, right = self.source.of(node.left), self.source.of(node.right)
                yield self._edit("dot", {node: f"np.dot({left}, {right})"})
                yield self._edit("dot", {node: f"np.dot({right}, {left})"})

    def _moves(self) -> Iterator[Edit]:
        """Move statements across the top or the bottom of a loop."""
        for loop in self.loops:
            inner, outer = loop.body[0].col_offset, loop.col_offset
            starts = [node for node in loop.body[:-1] if _is_fresh(node)]
            leading = list(takewhile(_is_fresh, loop.body[:-1]))
            groups = [[node] for node in starts] + [leading[:n] for n in range(2, len(leading) + 1)]
            for group in groups:
                yield self._moved("before_loop", group, loop.lineno - 1, outer, loop)
            for first in range(len(loop.body) - 1, 0, -1):
                yield self._moved("after_loop", loop.body[first:], loop.end_lineno, outer, loop)
            blocks = [node.body for node in [self.function, *self.loops]]
            block = next((block for block in blocks if loop in block), [loop])
            place = block.index(loop)
            for statement in block[:place]:
                yield self._moved("top_of_loop", [statement], loop.body[0].lineno - 1, inner, loop)
            for last in range(place + 2, len(block) + 1):
                yield self._moved(
                    "into_loop", block[place + 1 : last], loop.end_lineno, inner, loop
                )

    def _moved(self, key: str, statements: list[Node], after: int, indent: int, loop: Node) -> Edit:
        first, last, lines = statements[0].lineno, statements[-1].end_lineno, self.source.lines
        margin = lines[loop.body[0].lineno - 1][:indent]
        moved = [margin + line[statements[0].col_offset :] for line in lines[first - 1 : last]]
        kept = ["" if first <= number <= last else line for number, line in enumerate(lines, 1)]
        which = (
            say("edits.this_line") if first == last else say("edits.lines", first=first, last=last)
        )
        advice = say(f"edits.{key}", which=which, loop=self.source.line(loop.lineno).rstrip(":"))
        return Edit("\n".join(kept[:after] + moved + kept[after:]), first, advice)

    def _totals(self) -> Iterator[Edit]:
        """Add to a variable in a loop, in one line or in all that set it."""
        changes = {}
        for node in filter(_is_fresh, (n for loop in self.loops for n in loop.body)):
            value = self.source.of(node.value).removeprefix("+").strip()
            changes[node] = f"{self.source.of(node.targets[0])} += {value}"
        for count in (1, 2):
            for group in combinations(changes, count):
                chosen = {node: changes[node] for node in group}
                yield self._edit("overwritten", chosen, lines="`, `".join(chosen.values()))

    def _starts(self) -> Iterator[Edit]:
        """Begin a variable that is updated later from zero, or from a copy."""
        zeros = [f"np.zeros({size})" for size in self.sizes]
        for node in filter(_is_fresh, ast.walk(self.function)):
            targets, values = (getattr(n, "elts", [n]) for n in (node.targets[0], node.value))
            for target, value in zip(targets, values, strict=False):
                name, old = self.source.of(target), self.source.of(value)
                if isinstance(value, ast.BinOp) or not self._is_updated(name, node.lineno):
                    continue
                key = "shared" if old in self.arrays else "start"
                for start in [*zeros, f"{old}.copy()"] if key == "shared" else ["0.0", *zeros]:
                    yield self._edit(key, {value: start}, name=name)

    def _is_updated(self, name: str, after: int) -> bool:
        stores = within(self.function, ast.Name, ast.Subscript)
        later = [n for n in stores if isinstance(n.ctx, ast.Store) and n.lineno > after]
        return any(self.source.of(node).partition("[")[0] == name for node in later)

    def _statistics(self) -> Iterator[Edit]:
        given = dict(zip(("mean", "std"), self.parameters[-2:], strict=False))
        calls = {n: given.get(getattr(n.func, "attr", "")) for n in within(self.function, ast.Call)}
        changes = {node: name for node, name in calls.items() if name}
        if changes and len(self.parameters) > 3:
            yield self._edit("refitted", changes)

    def _alternatives(self, node: Node) -> Iterator[str]:
        of = self.source.of
        match node:
            case ast.BinOp(ast.Name(left), ast.MatMult(), ast.Name(right)):
                yield from (f"{right} @ {left}", f"{left} * {right}")
            case ast.BinOp(op=op) | ast.AugAssign(op=op):
                for symbol in CONFUSED.get(SYMBOLS.get(type(op), ""), "").split():
                    yield self._with_operator(node, symbol)
                if isinstance(node, ast.BinOp) and isinstance(op, ast.Pow):
                    yield of(node.left)
            case ast.Call(function, [first, *_]) if re.fullmatch(NEEDLESS, of(function)):
                yield from (of(first), f"({of(first)})")
            case ast.Call(function, [first, second]) if of(function).endswith(("dot", "matmul")):
                yield f"{of(function)}({of(second)}, {of(first)})"
            case ast.Tuple([first, second]):
                yield f"{of(second)}, {of(first)}"
            case ast.Subscript(whole, ast.Name(index)):
                yield from (f"{of(whole)}[:, {index}]", of(whole))
            case ast.Constant(0 | 1 as bit):
                yield "0" if bit else "1"
            case ast.Name(name, ast.Load()):
                variables = {*self.parameters, *names(self.function, ast.Store)}
                yield from [*sorted(variables - {name}), *self.sizes]
                yield from [f"np.{name}"] * (name in vars(np))
                for loop in within(self.function, ast.For):
                    if loop.lineno < node.lineno <= loop.end_lineno:
                        yield f"{name}[{of(loop.target)}]"
