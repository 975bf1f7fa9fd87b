"""The conformance kit. It imports no rules, so that it is as fair to a port as to Signalbox."""

from .command import add_arguments, run

__all__ = ["add_arguments", "run"]
