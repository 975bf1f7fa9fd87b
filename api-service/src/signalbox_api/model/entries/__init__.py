"""The kinds of log entry, in one module for each feature.

A kind is one class: its fields are what is stored, those marked `shown` are its event, its
docstring describes that event in the OpenAPI document, and `_change` is what it does to a table.
"""

# A new kind is exported with no edit here.
# ruff: noqa: F403
from .base import *
from .clocks import *
from .endings import *
from .lobby import *
from .moves import *
from .takebacks import *
from .tokens import *
