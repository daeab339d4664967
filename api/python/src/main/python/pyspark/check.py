"""`spark-submit --check` for a script: lists the `pyspark` names that it uses and Bulti lacks.

The script, and the modules that it imports from beside it or from `--py-files`, are parsed and never run.
"""

import ast
import importlib
import importlib.machinery
import inspect
import os
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pyspark.core.context import SparkContext
from pyspark.driver.jvm import NoGateway
from pyspark.errors import PySparkException

_PACKAGE = "pyspark"
_USE_SPARK = "run this program on Apache Spark"
_ELSEWHERE = f"a part of PySpark that Bulti lacks: {_USE_SPARK}"
_PARTS = {
    "pyspark.sql.streaming": f"Structured Streaming, which Bulti lacks: {_USE_SPARK}",
    "pyspark.sql": f"a part of Spark SQL that Bulti lacks: do this step with RDDs, or {_USE_SPARK}",
    "pyspark.streaming": f"Spark Streaming, which Bulti lacks: {_USE_SPARK}",
    "pyspark.ml": f"MLlib, which Bulti lacks: {_USE_SPARK}",
    "pyspark.mllib": f"MLlib, which Bulti lacks: {_USE_SPARK}",
    "pyspark.pandas": f"the pandas API, which Bulti lacks: {_USE_SPARK}",
    "py4j": "the Py4J gateway, which Bulti lacks: of the JVM, only sc._jsc.hadoopConfiguration() is there",
}
_ABSENT = object()


@dataclass(frozen=True)
class _Instance:
    """Some object of one of the package's classes."""

    kind: type


def _module(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def _is_ours(value: object) -> bool:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return isinstance(name, str) and name.partition(".")[0] == _PACKAGE


def _own_attribute(kind: type, name: str) -> bool:
    """Whether instances may have it, though their class has not."""
    bases = [base for base in kind.__mro__ if _is_ours(base)]
    if any(re.search(rf"\bself\.{name}\b", inspect.getsource(base)) for base in bases if not issubclass(base, tuple)):
        return True
    # A row's or a frame's attribute may be any column, which is seldom called.
    return hasattr(kind, "__getattr__") and not issubclass(kind, NoGateway)


def _annotated(function: Any, receiver: object) -> object:
    """What a function of the package returns, if that is always an object of one of its classes."""
    annotations = getattr(function, "__annotations__", {})
    written = annotations.get("return")
    if written is not None and written == annotations.get("self"):
        return receiver
    kind = getattr(written, "__origin__", written)
    if isinstance(written, str) and (plain := re.fullmatch(r"['\"]?(\w+)(?:\.(\w+))?(\[.*\])?['\"]?", written)):
        homes = [sys.modules[function.__module__], _module(_PACKAGE), _module(_PACKAGE + ".sql")]
        kind = next((vars(home)[plain[1]] for home in homes if home and plain[1] in vars(home)), None)
        kind = getattr(kind, plain[2], None) if plain[2] else kind
    return _Instance(kind) if isinstance(kind, type) and _is_ours(kind) else None


class _Scan(ast.NodeVisitor):
    """Follows what names hold through one module, as far as imports, calls and annotations tell."""

    def __init__(self, file: str, findings: dict[str, list[str]]) -> None:
        self.imported: list[tuple[int, str]] = []
        self._file = file
        self._findings = findings
        self._held: dict[str, object] = {}
        self._optional = False

    def _report(self, name: str, node: ast.expr | ast.stmt) -> None:
        places = self._findings.setdefault(name, [])
        if f"{self._file}:{node.lineno}" not in places:
            places.append(f"{self._file}:{node.lineno}")

    def _import(self, name: str, node: ast.stmt) -> ModuleType | None:
        if name.partition(".")[0] != _PACKAGE:
            self.imported.append((0, name))
            return None
        module = _module(name)
        if module is None and not self._optional:
            self._report(name, node)
        return module

    def _member(self, owner: object, name: str, node: ast.expr | ast.stmt, called: bool = False) -> object:
        if isinstance(owner, NoGateway):
            self._report(f"py4j: {vars(owner)['_name']}.{name}", node)
            return None
        if name in ("_jvm", "_gateway"):
            return getattr(SparkContext, name)
        kind = owner.kind if isinstance(owner, _Instance) else owner
        if not isinstance(kind, (ModuleType, type)) or not _is_ours(kind) or name.startswith("__"):
            return None
        try:
            found = getattr(kind, name)
        except (AttributeError, ImportError, PySparkException):
            found = _ABSENT
        if isinstance(kind, ModuleType):
            full = f"{kind.__name__}.{name}"
            found = (_module(full) or _ABSENT) if found is _ABSENT else found
        else:
            full = f"{'pyspark.sql' if '.sql' in kind.__module__ else _PACKAGE}.{kind.__qualname__}.{name}"
            calls_column = called and hasattr(kind, "__getattr__") and not issubclass(kind, tuple)
            if found is _ABSENT and isinstance(owner, _Instance) and not calls_column and _own_attribute(kind, name):
                return None
        if found is _ABSENT:
            if not self._optional:
                self._report(full, node)
            return None
        if isinstance(found, property):
            return _annotated(found.fget, owner)
        return _Instance(type(found)) if _is_ours(type(found)) and not isinstance(found, NoGateway) else found

    def _value(self, node: ast.expr) -> object:
        if isinstance(node, ast.Name):
            return self._held.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            return self._member(self._value(node.value), node.attr, node)
        if not isinstance(node, ast.Call):
            self.visit(node)
            return None
        if isinstance(node.func, ast.Attribute):
            receiver = self._value(node.func.value)
            function = self._member(receiver, node.func.attr, node.func, called=True)
        else:
            receiver, function = None, self._value(node.func)
        for argument in (*node.args, *node.keywords):
            self.visit(argument)
        if not _is_ours(function) or isinstance(function, (_Instance, NoGateway)):
            return None
        return _Instance(function) if isinstance(function, type) else _annotated(function, receiver)

    def visit_Call(self, node: ast.Call) -> None:
        self._value(node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self._value(node if isinstance(node.ctx, ast.Load) else node.value)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._held.pop(node.id, None)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            module, top = self._import(alias.name, node), alias.name.partition(".")[0]
            self._held[alias.asname or top] = module if alias.asname or module is None else _module(top)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        source = node.module or ""
        module = None if node.level else self._import(source, node)
        for alias in node.names:
            self.imported += [(node.level, source), (node.level, f"{source}.{alias.name}".lstrip("."))]
            if alias.name != "*":
                self._held[alias.asname or alias.name] = self._member(module, alias.name, node)
            elif module is not None:
                self._held |= {name: getattr(module, name) for name in getattr(module, "__all__", ())}

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self._value(node.value)
        for target in node.targets:
            self._bind(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self._bind(node.target, self._value(node.value) if node.value else None)

    def visit_withitem(self, node: ast.withitem) -> None:
        value = self._value(node.context_expr)
        if node.optional_vars:
            self._bind(node.optional_vars, value)

    def _bind(self, target: ast.expr, value: object) -> None:
        self.visit(target)
        if isinstance(target, ast.Name):
            self._held[target.id] = value

    def visit_Try(self, node: ast.Try) -> None:
        """A script that catches the failure can do without the name."""
        caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
        outer = self._optional
        self._optional = outer or bool(re.search("ImportError|ModuleNotFoundError|AttributeError", caught))
        for statement in node.body:
            self.visit(statement)
        self._optional = outer
        for rest in (*node.handlers, *node.orelse, *node.finalbody):
            self.visit(rest)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        for decorator in getattr(node, "decorator_list", ()):
            self.visit(decorator)
        self._held.pop(getattr(node, "name", ""), None)
        outer = dict(self._held)
        for parameter in ast.walk(node.args):
            if isinstance(parameter, ast.arg):
                written = parameter.annotation
                written = written.value if isinstance(written, ast.Subscript) else written
                kind = self._value(written) if written else None
                self._held[parameter.arg] = _Instance(kind) if isinstance(kind, type) else None
        for part in node.body if isinstance(node.body, list) else [node.body]:
            self.visit(part)
        self._held = outer

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> None:
        outer = dict(self._held)
        for part in sorted(ast.iter_child_nodes(node), key=lambda child: not isinstance(child, ast.comprehension)):
            for piece in (part.iter, part.target, *part.ifs) if isinstance(part, ast.comprehension) else (part,):
                self.visit(piece)
        self._held = outer

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def _sources(name: str, path: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """The package, file and source of a module and of each package above it, without importing any."""
    steps = name.split(".")
    for count in range(1, len(steps) + 1):
        spec = importlib.machinery.PathFinder.find_spec(steps[count - 1], path)
        if spec is None:
            return
        read = getattr(spec.loader, "get_source", None)
        if spec.origin and read and (source := read(steps[count - 1])):
            yield ".".join(steps[: count if spec.submodule_search_locations else count - 1]), spec.origin, source
        path = list(spec.submodule_search_locations or ())


def missing_names(script: str, py_files: Sequence[str]) -> dict[str, list[str]]:
    """Each missing name, with the places that use it."""
    path = [os.path.dirname(script)] + [os.path.dirname(file) if file.endswith(".py") else file for file in py_files]
    findings: dict[str, list[str]] = {}
    with open(script, "rb") as stream:
        unread: list[tuple[str, str, str | bytes]] = [("", script, stream.read())]
    seen = {script}
    while unread:
        package, file, source = unread.pop()
        scan = _Scan(os.path.basename(file), findings)
        scan.visit(ast.parse(source, file))
        for level, name in scan.imported:
            above = package.split(".")[: package.count(".") + 2 - level] if level else []
            for found in _sources(".".join(filter(None, [*above, name])), path):
                if found[1] not in seen:
                    seen.add(found[1])
                    unread.append(found)
    return findings


def main(script: str, py_files: Sequence[str]) -> int:
    # A chain of calls is as deep as it is long.
    sys.setrecursionlimit(20_000)
    try:
        findings = missing_names(os.path.abspath(script), [os.path.abspath(file) for file in py_files])
    except SyntaxError as error:
        print(f"Error: {error.filename}:{error.lineno} is not valid for this Python: {error.msg}.", file=sys.stderr)
        return 1
    parts: dict[str, list[str]] = {}
    for name, places in sorted(findings.items()):
        part = next((words for start, words in _PARTS.items() if re.match(rf"{start}\b", name)), _ELSEWHERE)
        more = f" and {len(places) - 3} more" if len(places) > 3 else ""
        parts.setdefault(part, []).append(f"{name.removeprefix('py4j: ')}, used at {', '.join(places[:3])}{more}")
    for part, lines in parts.items():
        print(f"From {part}.\n{textwrap.indent(os.linesep.join(lines), '  ')}\n")
    if findings:
        print(f"Error: Bulti lacks {len(findings)} of the names that {os.path.basename(script)} uses.", file=sys.stderr)
        return 1
    print(f"Bulti has all of PySpark that {os.path.basename(script)} is seen to use.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
