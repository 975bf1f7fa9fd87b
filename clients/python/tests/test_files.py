import codecs
import json

import pytest

from signalbox_sdk._files import FileError, read_documents

OBJECTS = [{"name": "Zoë 🚂", "steps": [1, 2]}, {"name": "a\u2028b", "text": "x\r\ny"}]
COMPACT = [json.dumps(value, ensure_ascii=False) for value in OBJECTS]
PRETTY = [json.dumps(value, ensure_ascii=False, indent=2) for value in OBJECTS]
LAYOUTS = {
    "lines": ("\n".join(COMPACT) + "\n", [1, 2]),
    "blank lines": ("\n \n" + "\n\n".join(COMPACT) + "\n\n", [3, 5]),
    "concatenated": ("".join(COMPACT), [1, 1]),
    "joined files with marks": ("\n\ufeff".join(COMPACT), [1, 2]),
    "pretty": ("\n".join(PRETTY), [1, 8]),
    "list": (json.dumps(OBJECTS), [1, 1]),
    "pretty list": (json.dumps(OBJECTS, indent=2), [2, 9]),
    "two lists": ("\n".join(f"[{text}]" for text in COMPACT), [1, 2]),
}


def read(tmp_path, data):
    path = tmp_path / "file.json"
    path.write_bytes(data)
    return read_documents(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_to_save_gives_the_same_objects_and_lines(tmp_path, layout, encoding):
    text, lines = LAYOUTS[layout]
    for mark in ("", "\ufeff"):
        for newline in ("\n", "\r\n", "\r", "\r\r\n"):
            documents = read(tmp_path, (mark + text.replace("\n", newline)).encode(encoding))
            assert [document.value for document in documents] == OBJECTS
            assert [document.line for document in documents] == lines


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", None, "holds no JSON object"),
        (b" [ ] ", None, "holds no JSON object"),
        (b'{}\n{"a": }\n{}', 2, "expecting value at column 7"),
        (b'{}\n{"a": 1\n{}', 3, "object that starts on line 2"),
        (b'{}\n{"a": [1,\n', 3, "ends inside the object that starts on line 2"),
        (b"[{},\n{}", 2, "before its list is closed"),
        (b"[{}\n{}]", 2, "expected a comma"),
        (b"[{},\n]", 2, "expected a JSON object, found ']'"),
        (b"[{},", 1, "found the end of the file"),
        (b"{}\n<html>", 2, "found '<html>'"),
        (b'\n{"a": NaN}', 2, "NaN is not a JSON value"),
        (b'{"a": 1e999}', 1, "too large"),
        (b'{"a": 1, "a": 2}', 1, '"a" appears twice'),
        (b'{"a": "\\ud800"}', 1, "half of a character"),
        (b'{"a":' + b"[" * 200_000, 1, "nested too deeply"),
        ('{}\r\n{"a": "Zoë"}'.encode("cp1252"), 2, "not valid UTF-8"),
        (codecs.BOM_UTF16_LE + "{}\n{}".encode("utf-16-le")[:-1], 2, "not valid UTF-16"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_names_the_line_and_the_cause(tmp_path, data, line, cause):
    with pytest.raises(FileError) as caught:
        read(tmp_path, data)
    assert caught.value.line == line
    assert cause in str(caught.value)
    assert str(caught.value).startswith(str(tmp_path / "file.json"))


def test_a_missing_file_and_a_folder_are_explained(tmp_path):
    with pytest.raises(FileError, match="No such file"):
        read_documents(tmp_path / "missing.json")
    with pytest.raises(FileError, match="Is a directory"):
        read_documents(tmp_path)
