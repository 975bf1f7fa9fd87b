"""Exit codes, and what to tell the user about an error."""

from .._errors import InvalidRequest, SignalboxError, Unavailable, UnexpectedResponse, Unreachable

OK, FAILED, USAGE, UNREACHABLE, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
_FIELDS_SHOWN = 3

EXIT_CODES = """\
exit codes:
  0    done
  1    a check failed, or the server refused
  2    a wrong argument or API key, or a bad file
  3    the server cannot be reached
  130  interrupted
  141  the output's pipe was closed"""


class UsageError(Exception):
    """A mistake on the command line."""


def exit_code(error: SignalboxError) -> int:
    if isinstance(error, Unavailable | UnexpectedResponse):
        return UNREACHABLE
    mistaken = isinstance(error, InvalidRequest) or error.code == "invalid_api_key"
    return USAGE if mistaken else FAILED


def explain(error: SignalboxError) -> str:
    if isinstance(error, Unreachable | UnexpectedResponse):
        return f"{error.detail} Is the server running there? Set it with --url or $SIGNALBOX_URL."
    if error.code == "invalid_api_key":
        return f"{error.detail} Give a key with --api-key or $SIGNALBOX_API_KEY."
    fields = [f"{field['pointer']}: {field['detail']}".lstrip(": ") for field in error.errors]
    if len(fields) > _FIELDS_SHOWN:
        fields[_FIELDS_SHOWN:] = [f"And {len(fields) - _FIELDS_SHOWN} more."]
    return " ".join(fields) or str(error)
