"""What `help` shows: words for all that is public, examples that run, and nothing private."""

import dataclasses
import doctest
import functools
import inspect
import pydoc
import re

import pytest

import gridgames as gg
from gridgames import gym

PUBLIC = [getattr(gg, name) for name in gg.__all__ if name != "__version__"]
PUBLIC += [getattr(gym, name) for name in gym.__all__]


def members(public):
    """A class's public methods and properties, without those of other packages' classes."""
    found = {}
    for owner in reversed(getattr(public, "__mro__", ())):
        if owner.__module__.startswith(("gridgames", __name__)):
            for name, member in vars(owner).items():
                function = getattr(member, "__func__", member)
                is_code = inspect.isroutine(function) or inspect.isdatadescriptor(function)
                if is_code and not name.startswith("_"):
                    found[name] = function
    return found


def undocumented(public):
    words, described = public.__doc__ or "", members(public)
    missing = [name for name, member in described.items() if not member.__doc__]
    if dataclasses.is_dataclass(public):
        fields = [it.name for it in dataclasses.fields(public) if not it.name.startswith("_")]
        missing += [it for it in fields if it not in described and f" {it}: " not in words]
    # A dataclass makes one up from its signature, and so does an enum in Python 3.10.
    if not words or words.startswith((f"{public.__name__}(", "An enumeration")):
        missing.append(public.__name__)
    return missing


def without_example(public):
    """The function, or those of the class's methods, that no example in its docstring calls."""
    code = members(public) if inspect.isclass(public) else {public.__name__: public}
    return [
        name
        for name, function in code.items()
        if callable(function) and not re.search(rf">>> .*\.{name}\(", function.__doc__ or "")
    ]


def private_names(public):
    """Those in its help, but not in a quote or in Python's own `__annotations__ = ...` lines."""
    text = re.sub(r"__\w+__ = .*", "", pydoc.render_doc(public, renderer=pydoc.plaintext))
    return set(re.findall(r"(?<![\w.`])_[a-zA-Z]\w*", text))


@pytest.mark.parametrize("public", PUBLIC, ids=lambda public: public.__name__)
def test_help_has_words_and_examples_and_nothing_private(public):
    assert undocumented(public) == []
    assert without_example(public) == []
    assert private_names(public) == set()


def test_the_examples_run_with_only_gg_imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    texts = {it.__doc__: it for public in PUBLIC for it in (public, *members(public).values())}
    runner = doctest.DocTestRunner()
    for text, owner in texts.items():
        runner.run(doctest.DocTestParser().get_doctest(text, {"gg": gg}, repr(owner), None, 0))
    assert (runner.failures, runner.tries) == (0, "".join(texts).count(">>> "))


@dataclasses.dataclass
class Bare:
    """It lacks everything."""

    field: int
    _hidden: int

    def method(self): ...
    @classmethod
    def maker(cls): ...
    @property
    def reading(self): ...
    @functools.cached_property
    def cached(self): ...


def test_what_is_lacking_is_found():
    assert undocumented(Bare) == ["method", "maker", "reading", "cached", "field"]
    assert undocumented(dataclasses.make_dataclass("Empty", [])) == ["Empty"]
    assert without_example(Bare) == ["method", "maker"]
    assert private_names(Bare) == {"_hidden"}
