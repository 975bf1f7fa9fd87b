"""Runs the conformance kit from tests."""

from xml.etree import ElementTree

import httpx

from signalbox_sdk._cli import main


def run_kit(service, folder, *arguments):
    """The command's exit code, and each case's id with its failure's text or None."""
    report = folder / "junit.xml"
    options = ["--url", service.url, "--api-key", service.api_key, "--junit", report, "--quiet"]
    code = main(["conformance", *map(str, [*options, *arguments])])
    root = ElementTree.parse(report).getroot()
    assert root.find(".//error") is None and root.find(".//skipped") is None
    return code, {
        f"{case.get('classname')}/{case.get('name')}": case.findtext("failure")
        for case in root.iter("testcase")
    }


def failures(results):
    return {case: text for case, text in results.items() if text is not None}


def games_left(service):
    reply = httpx.get(f"{service.url}/v1/games", headers={"X-API-Key": service.api_key})
    return reply.raise_for_status().json()["games"]
