"""Programs that some tests need and a machine may lack."""

import os
import shutil

import pytest

# The shell comes first: the whole browser spends much of its time on a window that nobody sees.
CHROMIUM = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def lacking(reason):
    """Skips the test, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(*names):
    """The path of a program that goes by any of these names."""
    for name in names:
        if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
            return found
    return lacking(f"{names[0]} is not installed.")
