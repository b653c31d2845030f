"""Summaries and infobox facts from the user's Kiwix archives of Wikipedia."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cqd.skill import Answer, CQSMatchLevel, Entity, answers, slot
from cqd.values import Dictionary, Unit, fold, read_dictionary
from cqd_skills._shared.comparison import Measure
from cqd_skills._shared.figures import value_of
from cqd_skills._shared.names import plain
from cqd_skills._shared.topics import Question, TopicSkill

from . import life, measures
from .article import Article
from .library import Library, Page
from .lookup import Lookup
from .prose import MAX_WORDS, passage, unbracketed

_MAX_MOUTH = 30
_ENCYCLOPEDIC = life.ATTRIBUTES | {
    *("death cause", "burial place", "spouse", "known for", "independence", "government", "founded"),
    *("author", "composer", "director", "inventor", "discoverer", "founder"),
}
_ATTRIBUTES = Path(__file__).with_name("grammar") / "attribute.dictionary"


class Wikipedia(TopicSkill):
    def initialize(self) -> None:
        self._library = Library(self.config.knowledge.wikipedia, self.config.knowledge.download)
        self._library.archives()
        self._attributes = Dictionary(read_dictionary(_ATTRIBUTES))

    @slot("attribute:row", pronouns=False)
    def label(self, words: str) -> str | None:
        """Any words may label a row of an infobox, but "what time is Alien" is not its running time."""
        return None if self.voc_match(words, "clock", exact=True) else plain(words)

    @answers("subject.event", "subject.measure", "places.relation", "wikipedia.fact")
    def fact(self, attribute: Entity, subject: Entity, unit: Unit | None = None) -> Answer | None:
        return self.attribute_of(attribute, subject, unit)

    @answers("wikipedia.fact")
    def any_row(self, form: str, row: str, subject: Entity, unit: Unit | None = None) -> Answer | None:
        """`form` says how the label was asked for: "number of *" for "how many teams"."""
        asked = form.replace("*", row)
        return self.look_up(Question.of(self._attributes.exact(asked) or asked, subject, unit, row))

    @answers("subject.describe")
    def who(self, subject: Entity, asks: str) -> Answer | None:
        return self.look_up(Question.of("person", subject))

    @answers("subject.more")
    def more(self, subject: Entity) -> Answer | None:
        return self.look_up(Question.of("more", subject))

    def look_up(self, question: Question) -> Answer | None:
        if self._is_here_and_now(question.subject) and not _is_work(question):
            return None
        if self._library.is_empty:
            return (
                Answer(self.render("no.archive"), refusal=True, hint=True)
                if self._needs_archive(question)
                else None
            )
        if question.attribute.startswith("first ") and (answer := self._first_holder(question)):
            return answer
        page = self._library.find(question.subject, person=question.attribute != "describe")
        if question.attribute in ("where spoken", "speakers"):
            page = self._library.find(f"{question.name} language") or page
        if page is None or not _person_fits(question, page.article):
            return None
        if question.attribute == "more":
            return self._more(page)
        if question.attribute in ("describe", "person"):
            return self._passage(page, 0) if _means_the_topic(question, page.article) else None
        return self._fact(page, question)

    def measure(self, subject: str, attribute: str) -> Measure | None:
        page = None if self._is_here_and_now(subject) else self._library.find(subject, person=True)
        if page is None:
            return None
        metric, today = self.config.location.metric, self.now().date()
        return measures.measure(page.article, attribute, metric, today, self._source(page))

    def _needs_archive(self, question: Question) -> bool:
        """Whether this is plainly a question for an encyclopedia. "Who is at the door" is not."""
        if self.voc_match(question.subject, "never.in.names") or len(question.subject.split()) > 5:
            return False
        if question.attribute in ("person", "age"):
            return question.name == question.subject and "'s" not in question.subject
        return question.attribute in _ENCYCLOPEDIC

    def _is_here_and_now(self, subject: str) -> bool:
        """A large archive has a song or a film for nearly every phrase, even "my car" and "the news"."""
        first, _, rest = subject.partition(" ")
        if rest and self.voc_match(first, "pointing", exact=True):
            return True
        return self.voc_match(subject.removeprefix("the "), "here.and.now", exact=True)

    def _fact(self, page: Page, question: Question) -> Answer | None:
        article, today = page.article, self.now().date()
        statement = Lookup(page, question, self.config.location.metric, today).statement()
        if statement is None:
            return None
        is_, was = ("are", "were") if article.is_plural else ("is", "was")
        verbs = {
            "be": was if article.is_past else is_,
            "are": "were" if article.is_past else "are",
            "was": was,
            "has": "had" if article.is_past else "have" if article.is_plural else "has",
        }
        dialog = statement.dialog
        if dialog == "summary" and self._may_have_died(page):
            dialog = "summary.dated"
        text = self.render(dialog, name=article.name, as_of=self._as_of(page), **verbs, **statement.values)
        answer = self._answer(page, text, statement.mouth, CQSMatchLevel.CATEGORY, self._read_so_far(page))
        value = statement.value or value_of(statement.values.get("value", statement.mouth))
        answer = replace(answer, value=value)
        return self.as_of_today(answer) if statement.dialog in ("age", "alive", "date.ago") else answer

    def _first_holder(self, question: Question) -> Answer | None:
        """The first president of a country is in the article on the office."""
        office = question.attribute.removeprefix("first ")
        for country in dict.fromkeys((question.subject, f"the {question.name}")):
            page = self._library.find(f"{office} of {country}")
            if page and page.article.is_office:
                return self._fact(page, Question("first holder", question.subject, question.unit))
        return None

    def _more(self, page: Page) -> Answer | None:
        start = self._read_so_far(page)
        if start < len(page.article.lead):
            return self._passage(page, start)
        text = self.render("no.more", name=page.article.name)
        return self._answer(page, text, unbracketed(page.article.title), CQSMatchLevel.GENERAL, start)

    def _passage(self, page: Page, start: int) -> Answer | None:
        if not page.article.lead:
            return None
        if start == 0 and self._may_have_died(page):
            as_of = self._as_of(page)
            text, following = passage(page.article.lead, start, MAX_WORDS - len(as_of.split()))
            text = self.render("summary.dated", as_of=as_of, text=text)
        else:
            text, following = passage(page.article.lead, start)
        return self._answer(page, text, unbracketed(page.article.title), CQSMatchLevel.GENERAL, following)

    def _as_of(self, page: Page) -> str:
        return self.render("as.of" if page.year else "as.of.undated", year=page.year)

    def _may_have_died(self, page: Page) -> bool:
        """Whether an archive of an earlier year speaks of someone as living."""
        person = life.read_life(page.article)
        return bool(person and person.alive and page.year and page.year < self.now().year)

    def _read_so_far(self, page: Page) -> int:
        """How many sentences of this page's lead the last answers have read out."""
        last = self.previous
        if last and last.skill == self.skill_id and last.subject == page.article.title:
            return int(last.data.data)
        return 0

    def _answer(self, page: Page, text: str, mouth: str, level: CQSMatchLevel, sentences: int) -> Answer:
        title, source = page.article.title, self._source(page)
        if len(mouth) > _MAX_MOUTH:
            mouth = mouth[: _MAX_MOUTH + 1].rsplit(" ", 1)[0]
        # The qualifier of "Mercury (planet)" stays in the subject, for the next question to find it again.
        return Answer(text, mouth, title, unbracketed(title), source, level, data=sentences)

    def _source(self, page: Page) -> str:
        title = unbracketed(page.article.title)
        return self.render("source" if page.year else "source.undated", title=title, year=page.year)

    def cqd_topic(self) -> str:
        return "people and things in Wikipedia" if self._library.archives() else ""

    def cqd_phrases(self) -> Iterable[str]:
        return list(self._library.titles())


def _person_fits(question: Question, article: Article) -> bool:
    """False if "she" or "the singer" would be taken for a thing, or "he" for a woman."""
    if not question.personal:
        return True
    feminine = question.pronoun in ("she", "her")
    return life.read_life(article) is not None and (not question.pronoun or article.fits(feminine))


def _is_work(question: Question) -> bool:
    """Whether the question takes its subject for a title, as in "who wrote Yesterday"."""
    return question.attribute in ("author", "composer", "director", "producer") and question.name != "you"


def _means_the_topic(question: Question, article: Article) -> bool:
    """False where "the" asks for a present value or holder: "the exchange rate", "the prime minister"."""
    if question.pronoun or not question.subject.startswith("the ") or article.is_person:
        return True
    title = unbracketed(article.title)
    if question.attribute == "person":
        return article.is_plural or article.row("members", "past members") is not None
    proper = title[1:] != title[1:].lower()
    return proper or f"the {fold(title)}" in fold(article.opening[:150]) or article.row("kingdom") is not None


def create_skill() -> Wikipedia:
    return Wikipedia()
