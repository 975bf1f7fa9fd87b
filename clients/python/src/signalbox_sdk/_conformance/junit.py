"""A run as JUnit XML, which CI systems display."""

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .._terminal import plain
from .checks import Check, Outcome
from .report import explain

# `plain` spells out control characters. XML forbids these two as well.
_NOT_XML = re.compile("[\ufffe\uffff]")


def junit(checks: Sequence[Check], outcomes: Sequence[Outcome], stopped: str | None) -> bytes:
    """One suite for each file. Checks that were not reached are errors, with the reason."""
    root = Element("testsuites", name="signalbox conformance")
    for group, members in groupby(enumerate(checks), key=lambda pair: pair[1].group):
        suite = SubElement(root, "testsuite", name=plain(group))
        for index, check in members:
            case = SubElement(suite, "testcase", classname=plain(group), name=plain(check.name))
            if index < len(outcomes):
                _describe(case, outcomes[index])
            else:
                SubElement(case, "error", message=plain(f"Not run: {stopped}"))
        _add_totals(suite)
        suite.set("skipped", str(len(suite.findall(".//skipped"))))
    _add_totals(root)
    indent(root)
    text = tostring(root, encoding="unicode")
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("\ufffd", text)).encode()


def _describe(case: Element, outcome: Outcome) -> None:
    case.set("time", f"{outcome.seconds:.3f}")
    if outcome.failure:
        failure = SubElement(case, "failure", message=plain(outcome.failure), type="conformance")
        failure.text = "\n".join(explain(outcome.check, outcome.failure))
    elif outcome.skipped:
        SubElement(case, "skipped", message=outcome.skipped)


def _add_totals(parent: Element) -> None:
    cases = parent.findall(".//testcase")
    parent.set("tests", str(len(cases)))
    parent.set("failures", str(len(parent.findall(".//failure"))))
    parent.set("errors", str(len(parent.findall(".//error"))))
    parent.set("time", f"{sum(float(case.get('time', 0)) for case in cases):.3f}")
