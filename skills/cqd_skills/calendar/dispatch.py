"""Turn a question's wording into the typed values that answers.py and by_title.py take."""

import re
from typing import Literal

from . import answers, by_title
from .events import Occurrence
from .questions import Question, is_personal
from .replies import Detail, Diary, Reply, describe
from .titles import Named

_DETAILS = {
    "end": Detail.END,
    "length": Detail.LENGTH,
    "until": Detail.UNTIL,
    "who": Detail.WHO,
    "details": Detail.ALL,
}


def answer(diary: Diary, question: Question, earlier: Occurrence | None) -> tuple[Reply | None, bool]:
    """Return the reply, and whether the question is surely the calendar's. "It" is the `earlier` event."""
    if question.kind == "after":
        return answers.event_after(diary, earlier) if earlier else None, True
    if question.event in (("it",), ("that",)):
        return describe(diary, earlier, _detail(question)) if earlier else None, True
    if question.kind == "agenda":
        period = question.period
        if period is None and question.has("week|upcoming|coming|next|pending|all"):
            period = answers.coming_week(diary)
        return answers.list_events(diary, period, past=question.has("did|was|were")), True
    if question.kind == "next":
        return _in_turn(diary, question), True
    return _by_title(diary, question)


def missing(diary: Diary, question: Question) -> Reply | None:
    """Say that there is no such event, unless a stray word may be all that hid it."""
    titles = diary.agenda.titles
    if titles.knows_any(question.event) and not titles.named(question.event):
        return None
    return by_title.not_found(diary, re.sub(r"\b(?:my|our)\b", "your", question.said))


def _detail(question: Question) -> Detail:
    if question.kind == "where" or question.has("where"):
        return Detail.WHERE
    return _DETAILS.get(question.kind, Detail.UNTIL if question.has("until|how") else Detail.WHEN)


def _in_turn(diary: Diary, question: Question) -> Reply:
    timed, detail = question.has("meeting|appointment"), _detail(question)
    which: Literal["first", "next", "last"]
    which = "last" if question.has("last") else "next" if question.has("next") else "first"
    if question.period:
        return answers.event_of_period(diary, question.period, which, detail, timed)
    if which == "last":
        return answers.previous_event(diary, detail)
    return answers.next_event(diary, detail, timed)


def _by_title(diary: Diary, question: Question) -> tuple[Reply | None, bool]:
    anyones = question.has("whose|any|birthdays|anniversaries|next birthday")
    title, personal = diary.agenda.titles.named(question.event, anyones), is_personal(question) or anyones
    if title is None or not (personal or _is_meant(question, title)):
        return None, False
    period, detail = question.period, _detail(question)
    if question.has("was|did|last") and not period and question.kind in ("when", "where"):
        return by_title.last_time(diary, title, detail) if personal or title.whole else None, personal
    sure = personal or (title.whole and question.kind in ("when", "until", "end"))
    if question.kind == "then":
        return by_title.what_follows(diary, title, period), True
    if question.kind == "whether":
        return by_title.whether(diary, title, period), sure
    return by_title.tell_of(diary, title, detail, period, upcoming=question.has("next")), sure


def _is_meant(question: Question, title: Named) -> bool:
    """Tell whether a question with no "my" is about the event.

    "Where is Paris" is not about a trip there, nor "when does school start" about fetching someone from it.
    """
    if question.kind in ("when", "until"):
        return title.in_main or not question.has("starts?|begins?|leaves?")
    return title.leads or (question.kind == "whether" and title.in_main and question.has("there|on"))
