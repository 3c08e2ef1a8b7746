"""Sees whether a source file only defines its solution, as some sites ask, and never calls it."""

import ast
import re
import warnings

from .._base.words import spelled_out
from .running.source import Source


def on_uncalled_function(source: Source) -> str | None:
    name, call = None, None
    if source.suffix == ".py" and (function := _uncalled_in_python(source.text)):
        name, call = function.name, _call_of(function)
    elif source.is_javascript:
        names = re.findall(r"\b(?:function|const|let|var)\s+(solution|solve|main)\b", source.text)
        name = next((it for it in names if len(re.findall(rf"\b{it}\b", source.text)) == 1), None)
    if not name:
        return None
    fact = f"{source.name} defines {spelled_out(name)}, but never calls it."
    if call:
        return f"{fact} Add this line at its end:\n{spelled_out(call)}"
    return (
        f"{fact}\nAdd lines at its end that read the board from standard input, make that call, "
        "and print the answer."
    )


def _uncalled_in_python(text: str) -> ast.FunctionDef | ast.ClassDef | None:
    """The last one that no other uses, if the rest of the file uses none of them."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            statements = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return None
    defined = [it for it in statements if isinstance(it, ast.FunctionDef | ast.ClassDef)]
    used = set()
    for statement in statements:
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            used |= names - {statement.name}
        elif names & {it.name for it in defined}:
            return None
    return next((it for it in reversed(defined) if it.name not in used), None)


def _call_of(function: ast.FunctionDef | ast.ClassDef) -> str | None:
    """The line that runs it, if it needs no arguments."""
    if isinstance(function, ast.ClassDef) or ast.unparse(function.args):
        return None
    calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    if any(ast.unparse(it) in ("print", "sys.stdout.write") for it in calls):
        return f"{function.name}()"
    return f"print({function.name}())"
