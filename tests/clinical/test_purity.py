import ast
from pathlib import Path

import app.clinical

ALLOWED = {
    "calendar",
    "collections",
    "dataclasses",
    "datetime",
    "decimal",
    "functools",
    "hashlib",
    "importlib",
    "math",
    "operator",
    "re",
    "typing",
}
ALLOWED |= {"pydantic", "pydantic_core"}


def test_the_clinical_core_has_no_web_file_template_or_clock():
    nodes = [
        node
        for file in Path(app.clinical.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name.split(".")[0] for name in modules if not name.startswith("app.clinical")} <= ALLOWED
    called = {ast.unparse(node.func).rpartition(".")[2] for node in nodes if isinstance(node, ast.Call)}
    assert not called & {"today", "now", "open", "print"}
