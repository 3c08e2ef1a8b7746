"""Optional dependencies."""

import importlib
from typing import Any


def require(module: str, extra: str, package: str = "") -> Any:
    """`package` is its name for pip, if that is another."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = package or module.partition(".")[0]
        raise ModuleNotFoundError(
            f"this needs {package}, from the extra gridgames[{extra}]: pip install {package}",
            name=error.name,
        ) from error
