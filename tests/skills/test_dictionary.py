import os
import re
import shutil
from pathlib import Path

import pytest

from cqd.errors import InputError
from cqd_skills.dictionary import outdated, phrasing
from cqd_skills.dictionary.wordnet import WordNet, find_folder


@pytest.fixture
def folder():
    try:
        return find_folder(None)
    except InputError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WordNet is not installed")


ANSWERS = {
    "define obstinate": "Obstinate means tenaciously",
    "what is an emu": "flightless bird",
    "who was andrew jackson": "was the 7th president",
    "what is an amphibian": "cold-blooded vertebrate",
    "my boss called me laconic yesterday, what does that mean": "Laconic means brief",
    "does harass have one r or two": "H, A, R, A, S, S",
    "spell flour as in baking": "F, L, O, U, R",
    "What does “laconic” mean?": "Laconic means brief and to the point",
    "i keep seeing the word laconic, what does it mean": "Laconic means brief",
    "defintion of geese": "Goose means web-footed",
    "what does weather mean": "Weather means the atmospheric conditions",
    "what is an aardvark": "An aardvark is a nocturnal burrowing mammal",
    "do you know what osmosis is": "Osmosis is diffusion of molecules",
    "another word for ephemeral": "transitory",
    "what's the opposite of generous": "The opposite of generous is stingy.",
    "who was kepler": "Johannes Kepler was a German astronomer",
    "use ephemeral in a sentence": "the ephemeral joys of childhood",
    "how do you spell rhythm": "Rhythm is spelled R, H, Y, T, H, M.",
    "spell the word spell": "S, P, E, L, L.",
    "spell new york": "New York is spelled N, E, W; Y, O, R, K.",
    "how is recieve spelt": "If you mean receive, it is spelled R, E, C, E, I, V, E.",
    "how do you spell whether": "Whether is spelled W, H, E, T, H, E, R.",
    "spell bear as in naked": "B, A, R, E.",
    "what does sauté mean": "Saute means",
    "what does it mean when something is brittle": "Brittle means having little elasticity",
    "spell please": "P, L, E, A, S, E.",
    "spell cat now": "Cat is spelled C, A, T.",
    "what letter does knife start with": "K, N, I, F, E.",
    "how do you spell to as in the number": "T, W, O.",
    "define the verb duck": "Duck means to move",
    "what does blanch mean in cooking": "Blanch means to cook",
    "mum says i'm being stubborn, what does that mean": "Stubborn means",
    "how many r's are in raspberry": "Raspberry has the letter R 3 times.",
}
NOT_ABOUT_WORDS = [
    "do you know any riddles",
    "does my phone have 5 g",
    "i want my son to spell better",
    "spell that",
    "what is the weather",
    "what is weather",
    "what is my balance",
    "what's the time",
    "what is the news",
    "what's new",
    "what is playing",
    "what is pluto",
    "what is amazon",
    "call me by another name",
    "what do you mean",
    "what does the light mean",
    "what does green mean on my charger",
    "what does run mean in cooking",
    "what is the meaning of life",
    "what is the mean temperature",
    "what does blorptastic mean",
    "what french word means hello",
    "spell my name",
    "spell cat backwards",
    "how do you spell cat in spanish",
]


def test_answers(bundled, folder):
    ask = bundled()
    answers = {question: ask(question).answer or "" for question in ANSWERS}
    assert {question: answer for question, answer in answers.items() if ANSWERS[question] not in answer} == {}


def test_does_not_define_its_way_into_an_answer(bundled, folder):
    ask = bundled()
    assert [question for question in NOT_ABOUT_WORDS if ask(question).skill == "dictionary"] == []


SENTENCES = {
    "what's a tiger": "A tiger is a large feline",
    "what are tigers": "A tiger is a large feline",
    "describe a sloth": "A sloth is any of several slow-moving arboreal mammals",
    "what's a fraction": "A fraction is the quotient",
    "what is a plant": "A plant is a living organism",
    "what is a comma": "A comma is a punctuation mark",
    "what is a leech": "A leech is any of the carnivorous",
    "what is a blanket": "A blanket is bedding",
    "what is a ladder": "Ladder means steps",
    "what is a factor": "A factor is anything",
    "what is an eclipse": "An eclipse is when one",
    "what is a kettle": "A kettle is a metal pot for stewing or boiling; it usually has a lid.",
    "what's another word for said": "For say, you could say state or tell.",
    "what is an okapi": "An okapi is similar to the giraffe",
    "what is a horse": "A horse is a solid-hoofed",
    "what are trousers": "Trousers means",
    "what is the opposite of found": "The opposite of found is lost.",
    "define seed": "Seed means",
    "what's the opposite of early": "The opposite of early is late.",
    "what's a planet": "A planet is any of the eight",
    "define pluto": "Pluto is a dwarf planet",
    "define east germany": "East Germany was a republic",
    "what is a kroon": "A kroon was formerly",
    "define jimmy carter": "My dictionary, from 2006, describes Jimmy Carter as the 39th",
    "define elizabeth ii": "Elizabeth II was the daughter",
}
# WordNet's data gives no sign that these have a more everyday sense than the one that is chosen.
KNOWN_MISSES = {"a seal", "a radiator", "a tap", "a slug", "=curious", "=clever", "=dissolve", "a sphere"}
# These get the right sense, in words that their patterns did not foresee.
KNOWN_MISSES |= {"a wasp", "photosynthesis", "~shouted"}


def test_the_everyday_sense_is_said_in_a_true_sentence(bundled, folder):
    ask = bundled()
    answers = {question: ask(question).answer or "" for question in SENTENCES}
    assert {q: answer for q, answer in answers.items() if not answer.startswith(SENTENCES[q])} == {}


def test_everyday_words(bundled, folder):
    ask = bundled()
    shapes = {"=": "what does {} mean", "~": "another word for {}", "!": "what's the opposite of {}"}
    missed = {}
    for line in Path(__file__).with_name("everyday_words.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        word, pattern = line.split(": ")
        answer = ask(shapes.get(word[0], "what is {}").format(word.lstrip("=~!"))).answer or ""
        if word not in KNOWN_MISSES and not re.search(pattern, answer.split(" can also mean ")[0]):
            missed[word] = answer
    assert missed == {}


def test_every_correction_replaces_a_gloss(folder):
    wordnet = WordNet(folder)
    for line in Path(outdated.__file__).with_name("corrections.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            word, _, gloss = line.split(" | ")
            senses = [sense for entry in wordnet.entries(word.lower()) for sense in wordnet.senses(entry)]
            assert [outdated.corrected(sense) for sense in senses].count(gloss) == 1, line


def test_follow_ups(bundled, folder):
    ask = bundled()
    first = ask("define run").answer
    more = ask("what else can it mean").answer
    assert more.startswith("Run can also mean") and more.removeprefix("Run can also mean") not in first
    assert ask("spell that").mouth == "RUN"
    assert ask("and walk").mouth == "WALK"
    ask("what is the opposite of hot")
    assert ask("how do you spell that").mouth == "COLD"
    ask("what is the capital of kenya")
    assert ask("spell that").mouth == "NAIROBI"


def test_a_misheard_word_is_corrected(bundled, folder):
    ask = bundled()
    assert ask("spell night").mouth == "NIGHT"
    assert ask("no, knight").mouth == "KNIGHT"
    assert ask("how do you spell receive, i mean deceive").mouth == "DECEIVE"


def test_that_is_not_defined_after_a_figure(bundled, folder):
    ask = bundled()
    assert ask("what time is it in paris").answer
    assert ask("what does that mean").answer is None
    assert ask("spell that").mouth == "PARIS"


def test_look_it_up_leaves_the_volume_alone(bundled, folder):
    assert bundled()("i need to know what laconic means, can you look it up").skill == "dictionary"


@pytest.mark.parametrize("fault", ["absent", "empty", "zeros", "shifted"])
def test_spelling_outlives_wordnet(bundled, folder, tmp_path, caplog, fault):
    if fault != "absent":
        shutil.copytree(folder, tmp_path / "wn", copy_function=os.symlink)
        broken = tmp_path / "wn" / ("data.noun" if fault == "shifted" else "index.noun")
        broken.unlink()
        shifted = b"\n" + (folder / "data.noun").read_bytes()[:3_000_000]
        broken.write_bytes({"empty": b"", "zeros": bytes(5000), "shifted": shifted}[fault])
    ask = bundled('[knowledge]\nwordnet = "wn"')
    assert ask("define aardvark").answer is None
    assert ask("define aardvark").answer is None
    assert ask("spell aardvark").mouth == "AARDVARK"
    (message,) = [record.getMessage() for record in caplog.records if record.name == "skill.dictionary"]
    assert str(tmp_path / "wn") in message and "wordnet-base" in message


def test_words_throughout_the_index_are_found_and_speakable(folder):
    wordnet = WordNet(folder)
    for part, name in (("n", "noun"), ("v", "verb"), ("a", "adj"), ("r", "adv")):
        lines = [line for line in (folder / f"index.{name}").read_text().splitlines() if line[0] != " "]
        for line in [*lines[::400], lines[-1]]:
            entry = wordnet.entry(line.split()[0].replace("_", " "), part)
            meaning = phrasing.definition(wordnet, next(wordnet.senses(entry)), 34)
            assert 0 < len(meaning.split()) <= 40 and not set(meaning) & set('()[]"'), line


def test_a_verb_after_a_pronoun_is_not_defined(bundled):
    assert bundled()("do you know what i use").answer is None


def test_stray_punctuation_breaks_no_skill(bundled):
    ask = bundled()
    for text in ("about )", "# a", "what is #th of #"):
        assert "error" not in {candidate.outcome for candidate in ask(text).candidates}
