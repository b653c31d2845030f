"""A page's HTML as a small tree, without the parts that a reader does not see or would not say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

_MAX_DEPTH = 100
_VOID = frozenset({"br", "img", "wbr", "hr", "link", "meta", "input", "source", "track", "col", "area"})
_BLOCKS = frozenset({"br", "hr", "li", "div", "p", "tr", "dd", "dt", "ul", "ol", "table"})
_SILENT_TAGS = frozenset({"head", "figure", "audio", "video", "rt", "annotation", "h1"})
_SILENT_CLASS = re.compile(
    r"(?:^| )(?:reference|mw-ref|noprint|geo[\w-]*|IPA|sortkey|hatnote|navbox|sidebar|thumb|ambox"
    r"|shortdescription|side-box|zim-footer|ext-phonos|mw-empty-elt"
    r"|metadata|mw-editsection|infobox-caption|rt-commentedText nowrap|mw-cite-backlink)(?: |$)"
)
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_FOOTNOTE = re.compile(r" ?\[[^\[\]]*\]")
# Stands for a formula, so that the sentence round it can be left out.
FORMULA = "\ufffc"
_BREAK = "\ue000"


@dataclass(slots=True)
class Node:
    tag: str
    classes: str = ""
    block: bool = False
    children: list["Node | str"] = field(default_factory=list)

    def find(self, *tags: str) -> Iterator["Node"]:
        """The outermost descendants with one of these tags."""
        for child in self.children:
            if isinstance(child, Node):
                yield from [child] if child.tag in tags else child.find(*tags)

    def lines(self) -> list[str]:
        """The text, a line for each list item, block or line break."""
        text = _FOOTNOTE.sub("", _INVISIBLE.sub("", self._raw()))
        return [line for part in text.split(_BREAK) if (line := " ".join(part.split()))]

    def text(self) -> str:
        return " ".join(self.lines())

    def _raw(self) -> str:
        if self.tag == "math" or "mwe-math-element" in self.classes:
            return FORMULA
        text = "".join(child if isinstance(child, str) else child._raw() for child in self.children)
        if self.tag == "sup":
            return text.translate(_RAISED) if re.fullmatch(r"[-−]?\d+", text) else _suffix(text)
        return f"{_BREAK}{text}{_BREAK}" if self.block else text


def _suffix(raised: str) -> str:
    """Keep the "th" of 4th, and drop footnote letters."""
    return raised if raised in ("st", "nd", "rd", "th") else ""


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root = Node("")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        classes, style = attributes.get("class") or "", (attributes.get("style") or "").replace(" ", "")
        if tag in ("p", "li", "td", "th", "tr") and self._open[-1].tag == tag:
            self._open.pop()
        node = Node(tag, classes, tag in _BLOCKS and "display:inline" not in style)
        silent = tag in _SILENT_TAGS or "display:none" in style or (classes and _SILENT_CLASS.search(classes))
        # The marriage template spaces a name from its dates with empty blocks.
        if not (silent or "line-height:0" in style):
            self._open[-1].children.append(node)
        if tag not in _VOID and len(self._open) < _MAX_DEPTH:
            self._open.append(node)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(data)


def parse_html(html: str) -> Node:
    builder = _Builder()
    # Links and plain spans are most of a page's tags, and parsing them is most of its cost.
    builder.feed(re.sub(r"(?s)<(style|script)\b.*?(?:</\1>|$)|</?(?:a|i|b|abbr)(?: [^<>]*)?>|<!\[", "", html))
    builder.close()
    return builder.root
