"""Optional dependencies."""

import importlib
import re
from typing import Any

# By the name that is imported: the name for pip, and the oldest release, as in pyproject.toml.
PACKAGES = {
    "distributed": ("distributed", "2024.1"),
    "gymnasium": ("gymnasium", "1.1"),
    "matplotlib": ("matplotlib", "3.6"),
    "PIL": ("pillow", "10.1"),
    "resvg_py": ("resvg_py", "0.5"),
}


def require(module: str, extra: str) -> Any:
    """Imports `module`, or says what to install if its package is missing or too old."""
    from importlib import metadata

    package, oldest = PACKAGES[module.partition(".")[0]]
    source = f"from the extra gridgames[{extra}]"
    # An old release is not imported, since that alone may fail.
    found = next(iter(metadata.distributions(name=package)), None)
    if found and _numbers(found.version) < _numbers(oldest):
        raise ImportError(
            f"this needs {package} {oldest} or later, {source}, but {found.version} is installed: "
            f"pip install --upgrade {package}",
            name=module,
        )
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {package}, {source}: pip install {package}", name=error.name
        ) from error


def _numbers(version: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", version)]
