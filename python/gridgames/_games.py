"""The one list of games."""

from ._shark.spec import SPEC as SHARK
from ._stack.spec import SPEC as STACK

GAMES = {spec.name: spec for spec in (STACK, SHARK)}
