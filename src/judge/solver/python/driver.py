"""Calls the functions of someone's Python module for tilebase.

A request is a line of JSON: an object sets what to call, and a list of rows asks for one call.
A reply is a line of JSON with "answer" or "error". The first reply tells how the import went.
`answer_text` and `board_as` have no side effects, so this file can also be imported for them.
"""

from __future__ import annotations

import enum
import functools
import importlib.machinery
import importlib.util
import json
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any, BinaryIO

MOVE_NAMES = ("UP", "DOWN", "LEFT", "RIGHT")
# The exit code of a forked call that has replied, unlike one that the function ended.
REPLIED = 91


def board_as(rows: list[list[int]], form: str) -> object:
    """A fresh copy of the board, in the form that `--python-board` names."""
    if form == "flat":
        return tuple(tile for row in rows for tile in row)
    if form == "strings":
        return [[str(tile) for tile in row] for row in rows]
    if form == "lines":
        return [(" ".join(map(str, row)) + "\n").split(" ") for row in rows]
    return [list(row) for row in rows]


def answer_text(value: object, names: Mapping[str, object]) -> str:
    """A function's return value as text that tilebase reads.

    `names` holds the globals of the function's module: its UP, DOWN, LEFT and RIGHT name moves.
    """
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        return _text(value)
    if isinstance(value, Mapping):
        return str(value)
    items = list(value)
    constants = {_text(names[name]): name for name in MOVE_NAMES if name in names}
    texts = [_text(item) for item in items]
    if len(constants) == len(MOVE_NAMES) and all(text in constants for text in texts):
        texts = [constants[text] for text in texts]
    return "[" + ", ".join(texts) + "]"


def _text(value: object) -> str:
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(_text, value)) + "]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _describe(error: BaseException) -> str:
    """Prints the traceback without this file's frames, and returns its last line."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals.get("__name__") in (
        __name__,
        "importlib._bootstrap",
        "importlib._bootstrap_external",
    ):
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace, file=sys.__stderr__)
    return traceback.format_exception_only(type(error), error)[-1].strip()[:500]


def _send(replies: BinaryIO, reply: Mapping[str, object]) -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    line = json.dumps(reply, ensure_ascii=False) + "\n"
    replies.write(line.encode(errors="replace"))
    replies.flush()


def _load(path: str) -> tuple[dict[str, Any], str | None]:
    """The module's globals, as far as it ran, and the error that stopped it."""
    name = os.path.splitext(os.path.basename(path))[0]
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.machinery.ModuleSpec(name, loader, origin=path)
    module = importlib.util.module_from_spec(spec)
    module.__file__ = path
    sys.modules.setdefault(name, module)
    sys.argv = [path]
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    try:
        loader.exec_module(module)
    except BaseException as error:  # noqa: BLE001 - sys.exit() too is the module's to answer for
        return vars(module), _describe(error)
    return vars(module), None


def _call(
    names: dict[str, Any],
    settings: dict[str, Any],
    rows: list[list[int]],
) -> dict[str, object]:
    function: Callable[..., object] = names[settings["function"]]
    code = getattr(function, "__code__", None)
    defaults = getattr(function, "__defaults__", None) or ()
    takes_goal = code is not None and code.co_argcount - len(defaults) == 2
    boards = [rows, settings["goal"]] if takes_goal else [rows]
    arguments = [board_as(board, settings["form"]) for board in boards]
    started = time.perf_counter()
    try:
        reply = {"answer": answer_text(function(*arguments), names)}
    except BaseException as error:  # noqa: BLE001 - whatever it raises is its verdict
        reply = {"error": "it raised " + _describe(error)}
    return {**reply, "seconds": time.perf_counter() - started}


def _call_in_fork(replies: BinaryIO, call: Callable[[], dict[str, object]]) -> None:
    """Whatever the call leaves in the module's globals dies with the fork."""
    child = os.fork()
    if child == 0:
        caller = os.getpid()
        try:
            reply = call()
            if os.getpid() == caller:
                _send(replies, reply)
                os._exit(REPLIED)
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status):
        _send(replies, {"error": f"it was ended by signal {os.WTERMSIG(status)}"})
    elif os.WEXITSTATUS(status) != REPLIED:
        _send(replies, {"error": f"it exited with code {os.WEXITSTATUS(status)}"})


def _serve(path: str) -> None:
    # The module gets an empty stdin, and what it prints goes to stderr.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    names, error = _load(path)
    functions = [name for name, value in names.items() if callable(value)]
    _send(replies, {"functions": functions, "error": error})
    settings: dict[str, Any] = {}
    for line in requests:
        request = json.loads(line)
        if isinstance(request, dict):
            settings = request
        elif settings["isolate"]:
            _call_in_fork(replies, functools.partial(_call, names, settings, request))
        else:
            _send(replies, _call(names, settings, request))


if __name__ == "__main__":
    _serve(sys.argv[1])
