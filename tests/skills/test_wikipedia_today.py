"""Archives as mwoffliner writes them today, and what the skill reads in a lead."""

import json

import pytest
from libzim.writer import Creator, Hint

from cqd.paths import Paths
from cqd_skills.wikipedia import fame
from cqd_skills.wikipedia.archive import Archive
from cqd_skills.wikipedia.article import read_article
from cqd_skills.wikipedia.lead import stated
from cqd_skills.wikipedia.library import Library
from wikipedia import Page


def page(lead, **rows):
    cells = "".join(
        f'<tr><th scope="row" class="infobox-label">{label.replace("_", " ")}</th>'
        f'<td class="infobox-data">{value}</td></tr>'
        for label, value in rows.items()
    )
    box = f'<table class="infobox vcard"><tbody>{cells}</tbody></table>' if rows else ""
    return (
        '<!doctype html><html class="client-nojs"><head><meta charset="UTF-8"><title>T</title></head>'
        '<body class="skin-vector-2022"><main id="content"><header><h1 id="firstHeading">T</h1></header>'
        '<div id="mw-content-text"><div class="mw-parser-output"><section data-mw-section-id="0">'
        '<div class="shortdescription" style="display:none">A short description</div>'
        f'<p class="mw-empty-elt"><link rel="mw:PageProp/Category"></p>{box}<p id="mwAg">{lead}</p></section>'
        '</div><div class="zim-footer"><p>This page is issued from Wikipedia.</p></div></div></main>'
    )


def placeholder(title):
    return (
        '<html><head><link href="./download_error_placeholder.css" rel="stylesheet"></head><body>'
        f"<section class=intro><h1>Oops. Page not found.</h1><p>The requested page '{title}' is not "
        "available inside this ZIM, it was not possible to retrieve it.</p></section></body></html>"
    )


PAGES = {
    "Ann Marlowe": page(
        "<b>Ann Marlowe</b> was an English painter. She converted to Buddhism in 1961. Her brother died of "
        "cholera. She died of pneumonia in 1990.",
        Born='<span style="display:none">(<span class="bday">1920-05-02</span>)</span>2 May 1920',
        Died="3 June 1990 (aged 70)",
        Height="5 ft 4 in (1.63 m)",
    ),
    "Ben Okoro": page("<b>Ben Okoro</b> is a runner.", Born="9 March 1950", Height="1.91 m (6 ft 3 in)"),
    "Cy Twill": page("<b>Cy Twill</b> is a poet.", Born="1950"),
    "Henri Dufarge": page("<b>Henri Dufarge</b> was a French sculptor. He worked in bronze."),
    "Zembla": page(
        "<b>Zembla</b> is a country. It gained independence from Britain on 6 March 1957.",
        Government="Unitary parliamentary<br>republic",
        Religion="Lutheranism",
    ),
    "Tiger": page("The <b>tiger</b> is a large striped cat of Asia."),
    "Volcano": page("A <b>volcano</b> is a vent in a planet's crust."),
    "Anna Marlowe": placeholder("Anna Marlowe"),
    "Tiger stripes": '<html><head><meta http-equiv="refresh" content="0;URL=\'./Tiger#Coat\'" /></head>'
    '<body><p><a href="./Tiger#Coat">Tiger stripes and their uses.</a></p></body></html>',
}


def write(path, pages, redirects=()):
    path.parent.mkdir(parents=True, exist_ok=True)
    with Creator(path).config_indexing(True, "eng") as creator:
        for title, html in pages.items():
            creator.add_item(Page(title, html))
        for alias, title in redirects:
            creator.add_redirection(alias, alias, title.replace(" ", "_"), {Hint.FRONT_ARTICLE: True})
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return write(tmp_path_factory.mktemp("zim") / "today.zim", PAGES)


@pytest.fixture
def ask(bundled, built):
    return bundled(f"[knowledge]\nwikipedia = [{json.dumps(str(built))}]\n")


def test_what_a_page_states(ask):
    for question, answer in {
        "what did ann marlowe die of": "Ann Marlowe died of pneumonia in 1990.",
        "what religion was ann marlowe": "Ann Marlowe converted to Buddhism in 1961.",
        "what is the religion of zembla": "The religion of Zembla is Lutheranism.",
        "what kind of government does zembla have": "Zembla is a unitary parliamentary republic.",
        "when did zembla gain independence": "Zembla became independent on 6 March 1957.",
        "who was dufarge": "Henri Dufarge was a French sculptor. He worked in bronze.",
        "what is a tiger": "The tiger is a large striped cat of Asia.",
        "what are volcanoes": "A volcano is a vent in a planet's crust.",
    }.items():
        assert ask(question).answer == answer
    assert ask("how did henri dufarge die").answer is None


def test_stand_in_pages_are_no_articles_and_no_slips_for_another(ask, built, tmp_path):
    for question in ("who is anna marlowe", "when was anna marlowe born", "tell me about tiger stripes"):
        assert ask(question).skill != "wikipedia", question
    other = write(tmp_path / "other.zim", {"Anna Marlowe": page("<b>Anna Marlowe</b> is a judge.")})
    assert Library([built, other]).find("anna marlowe").article.lead == ("Anna Marlowe is a judge.",)


@pytest.mark.parametrize(
    ("attribute", "lead", "value"),
    [
        ("author", "Quill is a novel by the Irish writer Mary O'Dea, published in 1901.", "Mary O'Dea"),
        ("author", "Quill is a film based on the novel written by Mary Dean.", None),
        (
            "inventor",
            "A quill is a pen. It was invented in 1821 by J. R. Hale and Ann Roe.",
            "J. R. Hale and Ann Roe",
        ),
        ("inventor", "A quill is a pen. The rival pencil was invented by Ann Roe.", None),
        ("creator", "Quill is a series created by Ann Roe for Channel Nine.", "Ann Roe"),
        ("creator", "Quill is a hero created by writer Ann Roe and artist Ben Hale.", None),
        ("founder", "Quill is a firm. Founded in 1975 by Ann Roe, it makes pens.", "Ann Roe"),
        ("founder", "Quill was a state formed out of the Old Empire founded by Ann Roe.", None),
        (
            "members",
            "Quill were a band. The band comprised Ann Roe, Ben Hale and Cy Twill.",
            "Ann Roe, Ben Hale and Cy Twill",
        ),
        ("government", "Quill is a country. It was a federal republic until 1970.", None),
    ],
)
def test_only_a_clause_about_the_subject_is_read(attribute, lead, value):
    statement = stated(read_article("Quill", page(lead)), attribute)
    assert (statement and statement.values["value"]) == value


def test_comparisons_of_two_pages(ask):
    result = ask("who is taller, ann marlowe or ben okoro")
    assert result.answer == "Ben Okoro was taller than Ann Marlowe: 6 feet 3 inches against 5 feet 4 inches."
    assert result.mouth == "Ben Okoro"
    assert ask("is he older than ann marlowe").answer.startswith("No, Ann Marlowe was older than Ben Okoro")
    # A year alone cannot settle it.
    assert "about the same" in ask("who is older, cy twill or ben okoro").answer
    assert ask("who is taller, cy twill or ben okoro").answer is None
    assert ask("is ben okoro older than zembla").answer is None


def test_comparisons_of_two_rows(bundled):
    ask = bundled()
    for question, start in {
        "who is younger, john cleese or eric idle": "Eric Idle is younger than John Cleese",
        "is france bigger than texas": "No, Texas is bigger than France",
        "does india have more people than peru": "Yes, India is more populous than Peru",
        "is mercury smaller than jupiter": "Yes, Mercury is smaller than Jupiter: 3,032 miles across",
        "which is longer, the golden gate bridge or the danube": "The Danube River is longer",
    }.items():
        assert ask(question).answer.startswith(start), question
    assert ask("is my car bigger than texas").answer is None


def test_the_first_question_that_needs_an_archive_says_how_to_get_it(bundled, built):
    ask = bundled()
    for question in (
        "who is at the door",
        "how old is my car",
        "what is the exchange rate",
        "who is winning",
    ):
        assert ask(question).refusal is None, question
    assert ask("how old is john cleese").answer
    result = ask("when was ben okoro born")
    assert result.answer is None and "cqd setup wikipedia" in result.refusal
    assert ask("when was ann marlowe born").refusal is None


def test_a_running_skill_sees_a_download_and_its_replacement(bundled, built, tmp_path):
    ask, target = bundled(), Paths.find().data / "wikipedia/wikipedia.zim"
    assert ask("who is ben okoro").answer is None
    write(tmp_path / "first.zim", PAGES)
    target.parent.mkdir(parents=True)
    (tmp_path / "first.zim").replace(target)
    assert ask("who is ben okoro").answer == "Ben Okoro is a runner."
    write(tmp_path / "second.zim", {"Ben Okoro": page("<b>Ben Okoro</b> is a coach.")}).replace(target)
    assert ask("who is ben okoro").answer == "Ben Okoro is a coach."


def test_the_titles_with_most_redirects_come_first(tmp_path, monkeypatch):
    pages = {f"Person {number}": page("Someone is a person.") for number in range(30)}
    redirects = [(f"Alias {number}", "Person 7" if number % 3 else "Person 21") for number in range(60)]
    path = write(tmp_path / "many.zim", pages, redirects)
    monkeypatch.setattr(fame, "MOST_TITLES", 2)
    monkeypatch.setattr(fame, "_QUICK_ENTRIES", 25)
    assert Archive(path).titles() == ["Person 7", "Person 21"]
    Archive(path).save_titles(path)
    monkeypatch.setattr(fame, "_QUICK_ENTRIES", 1)
    assert Archive(path).titles() == ["Person 7", "Person 21"]
    # What was saved for one archive says nothing of the next.
    write(tmp_path / "next.zim", {"Other": page("Other is a word.")}).replace(path)
    assert "Person 7" not in Archive(path).titles()
