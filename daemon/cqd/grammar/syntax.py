"""Read the text of one grammar file into nodes. The only module that imports lark."""

from __future__ import annotations

from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from cqd.errors import InputError
from cqd.grammar.nodes import (
    Argument,
    Call,
    Constant,
    Declaration,
    Entry,
    File,
    Group,
    Import,
    Part,
    Position,
    Reference,
    Source,
)

# Only "declare" is a keyword, so that a Grammatik file may still have a group named "import".
_SYNTAX = r"""
start: (declaration | import_ | group)*
declaration: "declare" NAME "(" [NAME ("," NAME)*] ")" ";"
import_: NAME (STRING | NAME) ";"
group: NAME [":" STRING] "{" (entry ";")+ "}"
entry: part+ ["[" NUMBER "]"]
part: (plain | dynamic | constant) [MAYBE]
constant: CONSTANT
plain: text | choice
dynamic: "${" (text | choice | reference | call) [":" STRING] ["[" NUMBER "]"] "}"
text: STRING
choice: "(" entry ("|" entry)* ")"
reference: NAME
call: NAME "(" [argument ("," argument)*] ")"
argument: STRING | NUMBER | NAME

MAYBE: "?"
STRING: /"[^"]*"/
NUMBER.2: /[0-9]+(\.[0-9]+)?(?![A-Za-z0-9_.])/
CONSTANT.3: /[A-Za-z_]+ *= *"[^"]*"/
NAME: /[A-Za-z0-9_.]+/
%ignore /[\s\u200b\ufeff]+/
%ignore /#[^\n]*/
"""
_TYPES = ("string", "number", "boolean")
_CONSTANTS = {"true": True, "false": False, "null": None}
_MAX_DIGITS = 40
_TOKEN_NAMES = {"NAME": "a name", "STRING": "a string", "NUMBER": "a number", "MAYBE": "'?'"}
_CURLY = "strings take straight double quotes"
_CHARACTER_HINTS = {
    '"': "this string has no closing quote",
    "-": "numbers have no sign, and names no hyphen",
    "$": "write ${name}, with no space before the brace",
    "/": "a comment starts with #",
    **dict.fromkeys("'\u2018\u2019\u201c\u201d\u201e", _CURLY),
}


@cache
def _lark() -> Lark:
    return Lark(_SYNTAX, parser="lalr", lexer="basic", maybe_placeholders=True)


@cache
def _read_shared(text: str) -> Any:
    return _lark().parse(text)


def parse(source: Source, shared: bool = False) -> File:
    """Read a file's text, or raise InputError at its first fault. Many skills import a `shared` file."""
    try:
        tree = _read_shared(source.text) if shared else _lark().parse(source.text)
    except UnexpectedCharacters as error:
        hint = _CHARACTER_HINTS.get(error.char)
        cause = f"unexpected character {error.char!r}" + (f": {hint}" if hint else "")
        raise Position(source, error.line, error.column).error(cause) from None
    except UnexpectedToken as error:
        raise _unexpected_token(source, error) from None
    try:
        return _Reader(source).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


def _unexpected_token(source: Source, error: UnexpectedToken) -> InputError:
    token = error.token
    wanted = error.accepts or error.expected
    names = sorted(_describe(name) for name in wanted if name not in ("$END", "CONSTANT"))
    expected = " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    if token.type == "$END":
        position = Position(source, token.end_line or 1, token.end_column or 1)
        return position.error(f"the file ends too soon: expected {expected}")
    cause = f"unexpected {token[:30]!r}: expected {expected}"
    before = source.text[: token.start_pos]
    opened = before.rfind('"', 0, max(before.rfind('"'), 0))
    if before.endswith('"') and "\n" in before[opened:]:
        line = before.count("\n", 0, opened) + 1
        cause += f" (does the string on line {line} lack its closing quote?)"
    elif token.type == "NAME" and "STRING" in wanted and "LPAR" in wanted:
        cause += ' (write "text" in quotes, and a group as ${name})'
    return Position(source, token.line or 1, token.column or 1).error(cause)


def _describe(terminal: str) -> str:
    return _TOKEN_NAMES.get(terminal) or repr(_lark().get_terminal(terminal).pattern.value)


def _label(token: Token | None) -> str | None:
    return (token[1:-1].strip() or None) if token else None


@v_args(inline=True)
class _Reader(Transformer_NonRecursive[Token, File]):
    """One method for each rule of the syntax."""

    def __init__(self, source: Source) -> None:
        super().__init__(visit_tokens=False)
        self._file = File(source)

    def _at(self, token: Token) -> Position:
        return Position(self._file.source, token.line or 1, token.column or 1)

    def _number(self, token: Token) -> int | float:
        if len(token) > _MAX_DIGITS:
            raise self._at(token).error(f"a number has at most {_MAX_DIGITS} digits")
        return float(token) if "." in token else int(token)

    def _define(self, kind: str, table: dict[str, Any], item: Group | Declaration) -> None:
        if first := table.get(item.name):
            raise item.position.error(
                f"duplicate {kind} '{item.name}': the first is on line {first.position.line}"
            )
        table[item.name] = item

    def start(self, *_: None) -> File:
        return self._file

    def declaration(self, name: Token, *types: Token | None) -> None:
        for kind in filter(None, types):
            if kind not in _TYPES:
                raise self._at(kind).error(f"unknown type '{kind}': use string, number or boolean")
        names = tuple(str(kind) for kind in types if kind)
        declaration = Declaration(str(name), names, self._at(name))
        self._define("function", self._file.declarations, declaration)

    def import_(self, keyword: Token, name: Token) -> None:
        if keyword != "import":
            raise self._at(keyword).error(
                f"expected 'import', 'declare' or a group, such as {keyword} {{ \"text\"; }}"
            )
        self._file.imports.append(Import(name.strip('"'), name.type == "NAME", self._at(name)))

    def group(self, name: Token, label: Token | None, *entries: Entry) -> None:
        group = Group(str(name), list(entries), self._at(name), _label(label))
        self._define("group", self._file.groups, group)

    def entry(self, *items: Any) -> Entry:
        *parts, weight = items
        return Entry(parts, self._number(weight) if weight else 1.0)

    def part(self, part: Part, maybe: Token | None) -> Part:
        if maybe:
            part.probability /= 2
        return part

    def plain(self, part: Part) -> Part:
        return part

    def dynamic(self, part: Part, label: Token | None, probability: Token | None) -> Part:
        part.label = _label(label)
        if probability:
            part.probability = min(1.0, self._number(probability))
        return part

    def text(self, string: Token) -> Part:
        return Part(string[1:-1], self._at(string))

    def constant(self, token: Token) -> Part:
        label, _, value = token.partition("=")
        return Part(Constant(value.strip()[1:-1]), self._at(token), label.strip())

    def choice(self, *entries: Entry) -> Part:
        group = Group("", list(entries), entries[0].parts[0].position)
        self._file.inline.append(group)
        return Part(group, group.position)

    def reference(self, name: Token) -> Part:
        return Part(Reference(str(name)), self._at(name))

    def call(self, name: Token, *arguments: tuple[Argument] | None) -> Part:
        values = tuple(argument[0] for argument in arguments if argument)
        return Part(Call(str(name), values), self._at(name))

    def argument(self, token: Token) -> tuple[Argument]:
        # In a tuple, to tell null from the None that lark passes for an empty list.
        if token.type == "STRING":
            return (token[1:-1],)
        if token.type == "NUMBER":
            return (self._number(token),)
        if token not in _CONSTANTS:
            raise self._at(token).error("an argument is a string, a number, true, false or null")
        return (_CONSTANTS[token],)
