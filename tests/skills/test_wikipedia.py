import json
import logging
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libzim.writer import Creator, Hint

from cqd_skills._shared.names import plain
from cqd_skills.wikipedia.article import read_article
from cqd_skills.wikipedia.library import Library
from cqd_skills.wikipedia.prose import passage
from wikipedia import Page

ARCHIVES = (
    "wikipedia_en_100_mini_2022-10",
    "wikipedia_en_ray_charles_2015-06",
    "wikipedia_en_ray_charles_mini_2020-03",
)


def page(lead, **rows):
    cells = "".join(
        f'<tr><th scope="row">{k.replace("_", " ")}</th><td>{v}</td></tr>' for k, v in rows.items()
    )
    box = f'<table class="infobox"><tbody>{cells}</tbody></table>'
    return f'<section><p class="mw-empty-elt"></p>{box}<p>{lead}</p></section><h2>Life</h2><p>No lead.</p>'


PAGES = {
    "Ada Lovelace": page(
        "<b>Augusta Ada King, Countess of Lovelace</b> (<i>née</i> Byron) was an English "
        "mathematician, who is remembered for the long notes that she added to a paper on a mechanical "
        'computer.<sup class="reference">[1]</sup> She was the first to see that the machine could be put '
        "to uses beyond calculation, and she published a program for it before any such machine existed.",
        Born='Augusta Ada Byron<br><span style="display:none">(1815-12-10)</span>'
        "10&nbsp;December 1815<br>London, England",
        Died="27 November 1852 (aged&nbsp;36)<br>Marylebone, London",
        Spouse="<div>William King</div><div>(m.&#8203; 1835)</div>",
    ),
    "Serena Williams": page(
        "<b>Serena Williams</b> is an American tennis player.",
        Born="September 26, 1981 (age 12)<br>Saginaw, Michigan",
        Height="5 ft 9 in (1.75 m)",
    ),
    "Tim Berners-Lee": page("<b>Tim Berners-Lee</b> (born 8 June 1955) is an English computer scientist."),
    "Blackpool Tower": page(
        "The <b>Blackpool Tower</b> is a tower in Blackpool, England.",
        Height="158 m (518 ft)",
        Opened="14 May 1894",
        Paint_colour="<style>.x{color:red}</style>Red<sup>[a]</sup>",
    ),
    "Crimean War": page("The <b>Crimean War</b> was a war.", Date="16 October 1853 – 30 March 1856"),
    "Skiddaw": page("<b>Skiddaw</b> is a mountain in England.", Elevation="931 m (3,054 ft)"),
    "Nokia": page("<b>Nokia</b> is a Finnish company.", Founded="12 May 1865, in Tampere, Finland"),
    "President of Ireland": page(
        "The <b>president of Ireland</b> is the head of state.",
        Formation="25 June 1938",
        First_holder="Douglas Hyde",
    ),
    "Exchange rate": page("In finance, an <b>exchange rate</b> is the price of one currency in another."),
    "Your Name": page("<b>Your Name</b> is a 2016 film."),
    "Java": page("<b>Java</b> may refer to:"),
    "Alien (film)": page("<b>Alien</b> is a 1979 film.", Directed_by="Ridley Scott"),
    "Apocalypse Now": page("<b>Apocalypse Now</b> is a 1979 film.", Directed_by="Francis Ford Coppola"),
    "Hoop League": page("The <b>Hoop League</b> is a league.", Teams="12", Ratified="2 May 1950"),
    "Alien (law)": page("An <b>alien</b> is a person who is not a citizen."),
}
REDIRECTS = {
    "Ada Byron": "Ada Lovelace",
    "William King": "Ada Lovelace",
    "Weather at Blackpool Tower": "Blackpool Tower",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("zim") / "built.zim"
    with Creator(path).config_indexing(True, "eng") as creator:
        for title, html in PAGES.items():
            creator.add_item(Page(title, html))
        for alias, title in REDIRECTS.items():
            creator.add_redirection(
                alias.replace(" ", "_"), alias, title.replace(" ", "_"), {Hint.FRONT_ARTICLE: True}
            )
    return path


def settings(*paths):
    return f"[knowledge]\nwikipedia = {json.dumps([str(path) for path in paths])}\n"


def test_facts_from_the_current_layout(bundled, built):
    ask = bundled(settings(built))
    for question, answer in {
        "how old is Serena Williams": "Serena Williams was born on September 26, 1981, 44 years ago.",
        "how tall is she": "The height of Serena Williams is 5 feet 9 inches.",
        "how old is ada lovelace": "Ada Lovelace died on 27 November 1852, at the age of 36.",
        "where was ada byron born": "Ada Lovelace was born in London, England.",
        "who was lovelace married to": "Ada Lovelace was married to William King.",
        "how old is tim berners lee": "Tim Berners-Lee was born on 8 June 1955, 70 years ago.",
        "how tall is the blackpol tower": "The height of the Blackpool Tower is 518 feet.",
        "how many meters tall is the blackpool tower": "The height of the Blackpool Tower is 158 meters.",
        "when did it open": "The Blackpool Tower opened on 14 May 1894.",
        "what is its paint colour": "The paint colour of the Blackpool Tower is Red.",
        "who directed the movie alien": "Alien was directed by Ridley Scott.",
        "do you know where Ada Lovelace was born": "Ada Lovelace was born in London, England.",
        "who is Ada Lovelace's husband": "Ada Lovelace was married to William King.",
        "who directed Apocalypse Now": "Apocalypse Now was directed by Francis Ford Coppola.",
        "how many teams are in the Hoop League": "The Hoop League has 12 teams.",
        "when was the Hoop League ratified": "The Hoop League was ratified on 2 May 1950.",
        "who directed the film Alien": "Alien was directed by Ridley Scott.",
        "who directed it": "Alien was directed by Ridley Scott.",
    }.items():
        result = ask(question)
        assert (result.answer, result.level) == (answer, "CATEGORY"), question


def test_an_old_archive_does_not_claim_that_someone_still_lives(bundled, tmp_path):
    with Creator(tmp_path / "old.zim") as creator:
        creator.add_metadata("Date", "2015-06-01")
        lead = "<b>Ann Example</b> is an English painter."
        creator.add_item(Page("Ann Example", page(lead, Born="2 May 1940", Spouse="Bob Example (m. 1970)")))
    ask = bundled(settings(tmp_path / "old.zim"))
    result = ask("how old is ann example")
    assert (result.answer, result.mouth) == ("Ann Example was born on 2 May 1940, 85 years ago.", "85")
    assert ask("is she still alive").answer.startswith("As of 2015, Ann Example was alive")
    assert ask("who is she married to").answer == "As of 2015, Ann Example was married to Bob Example."
    assert ask("who is ann example").answer == "As of 2015, Ann Example is an English painter."


def test_other_kinds_of_infobox(bundled, built):
    ask = bundled(settings(built))
    for question, answer in {
        "when did the crimean war end": "The Crimean War lasted from 16 October 1853 to 30 March 1856.",
        "how high is skiddaw": "The elevation of Skiddaw is 3,054 feet.",
        "where was nokia founded": "Nokia was founded in Tampere, Finland.",
        "how old is nokia": "Nokia was founded on 12 May 1865, about 160 years ago.",
        "when did ada lovelace get married": "Ada Lovelace married William King in 1835.",
    }.items():
        assert ask(question).answer == answer
    assert ask("who was the first president of ireland").mouth == "Douglas Hyde"


def test_an_office_or_a_spouse_is_not_taken_for_the_person(bundled, built):
    ask = bundled(settings(built))
    assert ask("how old is the president of ireland").skill is None
    assert ask("who was ada lovelace married to").mouth == "William King"
    assert ask("when was he born").skill is None


def test_summary_and_more(bundled, built):
    ask = bundled(settings(built))
    result = ask("who was Ada Lovelace")
    assert (result.skill, result.level, result.mouth) == ("wikipedia", "GENERAL", "Ada Lovelace")
    assert result.answer.startswith("Ada Lovelace was an English") and result.answer.endswith("computer.")
    assert ask("tell me more").answer.startswith("She was the first")
    assert ask("tell me more").answer == "That is all I have about Ada Lovelace."
    assert "article on Ada Lovelace" in ask("how do you know").answer


def test_declines(bundled, built):
    ask = bundled(settings(built))
    for question in (
        "tell me more",
        "how tall is Ada Lovelace",
        "when was William King born",
        "what is the weather at Blackpool Tower",
        "what is the exchange rate",
        "what is your name",
        "tell me about Java",
        "where is Serena Williams",
        "how old is Serena Williams's coach",
        "how old is Venus Williams",
    ):
        assert ask(question).skill != "wikipedia", question


def test_a_bad_archive_is_named_once_and_costs_only_itself(tmp_path, built, caplog):
    cut, absent = tmp_path / "cut.zim", tmp_path / "absent.zim"
    cut.write_bytes(built.read_bytes()[:5000])
    now = [0.0]
    library = Library([cut, absent, built], clock=lambda: now[0])
    assert library.find("ada lovelace")
    absent.write_bytes(built.read_bytes())
    now[0] += 61
    assert len(library.archives()) == 2
    first, second = (record.getMessage() for record in caplog.records)
    assert "cut.zim" in first and "Download" in first
    assert "absent.zim" in second and "settings" in second


def test_without_libzim(built, caplog, monkeypatch):
    monkeypatch.setitem(sys.modules, "libzim", None)
    with caplog.at_level(logging.WARNING):
        assert Library([built]).find("ada lovelace") is None
    assert "cqd[wikipedia]" in caplog.text


@given(
    st.lists(
        st.sampled_from(
            ["<p>", "</p>", "<table class=infobox>", "<tr>", "<th>Born", "<td>", "(", "<![", "A b c d e is. "]
        )
    )
)
def test_any_markup_can_be_read(parts):
    article = read_article("A", "".join(parts))
    assert not any(re.search(r"[()\[\]]", sentence) for sentence in article.lead)


@pytest.mark.parametrize("name", ARCHIVES)
def test_every_sample_article_is_found_and_speakable(shared, name):
    library = Library([shared / f"data/zim/{name}.zim"])
    titles = set(library.titles()) - {"Main Page", "Summary"}
    pages = {title: library.find(plain(title)) for title in titles}
    assert len(titles) > 70 and [title for title, found in pages.items() if not found] == []
    for found in pages.values():
        for start in range(len(found.article.lead)):
            text = passage(found.article.lead, start)[0]
            assert len(text.split()) < 45 and not re.search(r"[()\[\]]", text), text


def test_the_question_set(bundled, shared):
    ask = bundled(settings(shared / f"data/zim/{ARCHIVES[0]}.zim"))
    for row in map(json.loads, (shared / "data/questions/wikipedia.jsonl").read_text().splitlines()):
        answer = ask(row["question"]).answer
        if row["expect"] == "decline":
            assert answer is None, row
        else:
            assert any(re.search(pattern, answer or "", re.I) for pattern in row["expect"]), (row, answer)
