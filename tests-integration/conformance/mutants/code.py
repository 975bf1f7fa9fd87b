"""The mutations that cosmic-ray's operators make in the code that plays the games."""

import ast
from collections import Counter
from functools import partial

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from .mutant import RULES, Mutant

# What a port is not judged on, or that holds no rule: drawing, storage, search, declared shapes,
# the English of refusals, and the checks of a map file.
UNJUDGED = (
    "__init__",
    "_board_file",
    "_board_view",
    "_definition",
    "_picture",
    "_redeal",
    "_refusals",
    "_shapes",
    "_snapshot",
)


def code_mutants(called):
    """`called` has the file and first line of each function that any case or game has run."""
    kinds = {name: get_operator(name) for name in sorted(operator_names())}
    operators = {name: kind() for name, kind in kinds.items() if not kind.arguments()}
    paths = [path for game in ("europe", "london") for path in sorted(RULES.glob(f"{game}/*.py"))]
    for path in [*paths, RULES / "_kernel" / "shuffle.py", RULES / "_kernel" / "game.py"]:
        if not path.stem.startswith(UNJUDGED):
            yield from _mutants_of(path, operators, called)


def _mutants_of(path, operators, called):
    source = path.read_text("utf-8")
    tree, counts = ast.parse(source), Counter()
    annotations = [
        ((note.lineno, note.col_offset), (note.end_lineno, note.end_col_offset))
        for node in ast.walk(tree)
        for note in (getattr(node, "annotation", None), getattr(node, "returns", None))
        if note
    ]
    idle = {
        line
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and (str(path), [*node.decorator_list, node][0].lineno) not in called
        for line in range(node.body[0].lineno, node.end_lineno + 1)
    }
    for node in ast_nodes(get_ast(source)):
        for name, operator in operators.items():
            for start, _ in operator.mutation_positions(node):
                text = partial(mutate_code, source, operator, counts[name])
                label = f"{path.relative_to(RULES)}:{start[0]}:{start[1]} {name[5:]} {counts[name]}"
                counts[name] += 1
                if not any(first <= start < last for first, last in annotations):
                    yield Mutant("code", path, label, text, reached=start[0] not in idle)
