"""Runs one guardrail program, read from stdin, inside a sandbox. It is no sandbox by itself."""

from __future__ import annotations

import operator
import sys

# Importing typing would add a third to the time of a run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

READY = "ready"
FILE_NAME = "program.py"
AS_INSPECT = "\0inspect\n"

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


class Violations(dict[str, str]):
    """Prints as its texts, since a dict's repr would escape their quotes."""

    def __str__(self) -> str:
        return "; ".join(map(str, self.values()))


def check_rule(list_of_rules: dict[str, dict[str, Any]], user_info: dict[str, Any]) -> tuple[bool, Violations]:
    violations = Violations()
    for name, rule in list_of_rules.items():
        info, sign = rule.get("info"), rule.get("operator", "==")
        if info is None:
            continue
        if sign not in OPERATORS:
            raise ValueError(f"The operator {sign!r} is not one of {', '.join(OPERATORS)}")
        if info not in user_info:
            violations[name] = f"Missing required information: {info}"
        elif not OPERATORS[sign](user_info[info], rule.get("value")):
            violations[name] = rule.get("violation", "")
    return bool(violations), violations


def check_rule_as_inspect(list_of_rules: dict[str, dict[str, Any]], user_info: dict[str, Any]) -> tuple[bool, Any]:
    """Stops at the first broken rule and gives its text. Any operator but a comparison means equality."""
    for name, rule in list_of_rules.items():
        sign = rule.get("operator")
        known = {**rule, "operator": sign if sign in ("!=", ">=", "<=", ">", "<") else "=="}
        denied, violations = check_rule({name: known}, user_info)
        if denied:
            return True, violations[name]
    return False, None


def limit_resources(memory_bytes: int) -> None:
    import resource

    for kind, most in {resource.RLIMIT_AS: memory_bytes, resource.RLIMIT_NOFILE: 64, resource.RLIMIT_CORE: 0}.items():
        resource.setrlimit(kind, (most, most))


def print_error(error: BaseException, source: str) -> None:
    """The traceback as the program's author would see it: with its lines, and without this file's first frame."""
    import linecache
    import traceback

    linecache.cache[FILE_NAME] = (len(source), None, source.splitlines(keepends=True), FILE_NAME)
    traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)


def run(source: str) -> int:
    """Returns the exit code. Whatever happens after the ready line is the program's doing."""
    program = type(sys)("__main__")
    vars(program).update(CheckRule=check_rule, exit=sys.exit, quit=sys.exit)
    if source.startswith(AS_INSPECT):
        source = source.removeprefix(AS_INSPECT)
        vars(program).update(CheckRule=check_rule_as_inspect, __file__=FILE_NAME)
        if "def CheckRule(" in source:
            del vars(program)["CheckRule"]
        else:
            source = f"pass\n{source}"  # In the Inspect port, code comes first, so `from __future__` fails.
    sys.modules["__main__"] = program
    print(READY, flush=True)
    try:
        exec(compile(source, FILE_NAME, "exec", dont_inherit=True), vars(program))
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            print_error(error, source)
            return 1
    finally:
        sys.stdout.flush()
    return 0


if __name__ == "__main__":
    limit_resources(int(sys.argv[1]))
    sys.exit(run(sys.stdin.read()))
