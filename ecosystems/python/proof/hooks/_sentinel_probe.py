"""What the probes in Python functions call."""

import sys

# Tests replace `open` and the functions of `os`, so these are taken at once.
from os import O_APPEND, O_WRONLY, environ, write
from os import open as open_descriptor

FOLDER = "__FOLDER__"
TRACED_CALLS = 40
OBSERVED_RESULTS = 40
MARKED_HITS = 100000

EVENTS = open_descriptor(FOLDER + "/events", O_WRONLY | O_APPEND)
with open(FOLDER + "/knock-outs", encoding="utf8") as lines:
    KNOCK_OUTS = {int(fields[0]): fields[1:] for fields in (line.rstrip("\n").split("\t") for line in lines)}

SUBSTITUTES = {
    "bool": lambda: (False, True),
    "int": lambda: (0, 113),
    "float": lambda: (0.0, 113.0),
    "str": lambda: ("sentinel", "sentinel"),
    "bytes": lambda: (b"sentinel", b"sentinel"),
    "list": lambda: ([], [113]),
    "set": lambda: (set(), {113}),
    "dict": lambda: ({}, {"sentinel": 113}),
    "function": lambda: (lambda *_, **__: None, lambda *_, **__: 113),
    "generator": lambda: (iter(()), iter((113,))),
}
KINDS = {
    "NoneType": "nothing",
    "bool": "boolean",
    "int": "number",
    "float": "number",
    "str": "string",
    "bytes": "string",
    "list": "collection",
    "set": "collection",
    "dict": "collection",
}

calls = {}
results = {}
last_tests = {}


def tell(*fields):
    write(EVENTS, ("\t".join(map(str, fields)) + "\n").encode("utf8", "replace"))


def load(probe):
    tell(probe, "loaded")


def enter(probe):
    call = calls[probe] = calls.get(probe, 0) + 1
    if probe in KNOCK_OUTS:
        if call == 1:
            tell(probe, "knocked")
        return True
    if call <= TRACED_CALLS or call & (call - 1) == 0:
        tell(probe, "entered", *list_frames(sys._getframe(1)))
    tell_test(probe, environ.get("PYTEST_CURRENT_TEST", ""))
    return False


def mark(probe):
    hit = calls[probe] = calls.get(probe, 0) + 1
    if hit <= MARKED_HITS:
        tell_test(probe, environ.get("PYTEST_CURRENT_TEST", "") if hit < MARKED_HITS else "")


def tell_test(probe, test):
    if last_tests.get(probe) == test:
        return
    last_tests[probe] = test
    node, _, phase = test.rpartition(" ")
    file, _, titles = node.partition("::")
    tell(probe, "during", file, titles)
    if phase == "(setup)":
        tell(probe, "during", "", "")


def list_frames(frame):
    while frame:
        if "site-packages" not in frame.f_code.co_filename:
            yield "%s:%s" % (frame.f_code.co_filename, frame.f_lineno)
        frame = frame.f_back


def note(probe, value):
    results[probe] = results.get(probe, 0) + 1
    if results[probe] <= OBSERVED_RESULTS:
        detail = describe(value)
        if type(value) is tuple:
            detail = " ".join(["tuple", *map(describe, value[:50])])
        tell(probe, "result", KINDS.get(detail, "other"), detail)
    return value


def describe(value):
    kind = type(value)
    return kind.__name__ if kind.__module__ == "builtins" else "%s:%s" % (kind.__module__, kind.__qualname__)


def substitute(probe):
    variant, detail = KNOCK_OUTS[probe]
    first, *parts = detail.split(" ")
    if first == "tuple":
        return tuple(make(part, variant) for part in parts)
    return make(first, variant)


def make(detail, variant):
    if detail in SUBSTITUTES:
        return SUBSTITUTES[detail]()[variant == "different"]
    if variant == "neutral" and ":" not in detail:
        return None
    return make_blank(detail) if ":" in detail else 113


def make_blank(detail):
    """An instance that was never initialised, which passes a check of its type and nothing more."""
    module, name = detail.split(":")
    try:
        kind = getattr(sys.modules[module], name)
        return kind.__new__(kind)
    except Exception:
        return object()
