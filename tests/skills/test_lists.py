"""Shopping, to-do and named lists."""

import json

import pytest

from cqd.cli.main import run
from cqd.paths import Paths
from cqd_skills.lists.changing import LONGEST_ITEM, MOST_ITEMS, MOST_LISTS


@pytest.fixture
def ask(bundled):
    return bundled()


def saved_file():
    return Paths.find().data / "skill-data/lists/settings.json"


def stored():
    return json.loads(saved_file().read_text()).get("lists", {}) if saved_file().exists() else {}


def store(lists):
    saved_file().parent.mkdir(parents=True, exist_ok=True)
    saved_file().write_text(json.dumps({"lists": lists, "__cqd__": {"version": 1}}))


def test_a_misheard_add_still_adds(ask):
    assert ask("at two lemons to the shopping list").answer == "I've added two lemons to your shopping list."


def test_an_item_is_not_listed_twice(ask):
    ask("add tomatoes to the shopping list")
    assert ask("put a Tomato on the grocery list").answer == "Your shopping list already has tomatoes."
    both = ask("add tea, tomatoes and tea to the list").answer
    assert both == "I've added tea to your shopping list. It already has tomatoes."
    assert stored() == {"shopping": ["tomatoes", "tea"]}


def test_two_items_joined_by_and_are_two_and_are_read_back(ask):
    assert (
        ask("add ham and eggs to my shopping list").answer == "I've added ham and eggs to your shopping list."
    )
    assert stored() == {"shopping": ["ham", "eggs"]}
    assert ask("what's on the list").answer == "Your shopping list has 2 items: ham and eggs."


SPLITS = [
    ("shopping", "mac and cheese", ["mac and cheese"]),
    ("shopping", "figs, fish & chips, and Ben and Jerry's", ["figs", "fish & chips", "Ben and Jerry's"]),
    ("shopping", "milk eggs olive oil and chocolate milk", ["milk", "eggs", "olive oil", "chocolate milk"]),
    ("shopping", "one and a half pounds of cod", ["one and a half pounds of cod"]),
    ("shopping", "1,000 napkins and 2% milk", ["1,000 napkins", "2% milk"]),
    ("shopping", "crème fraîche and a {box}", ["crème fraîche", "a {box}"]),
    ("to-do", "call Mum and Dad and mow the lawn", ["call Mum and Dad", "mow the lawn"]),
    ("to-do", "wash and dry the car", ["wash and dry the car"]),
    ("to-do", "take the books to the library", ["take the books to the library"]),
    ("places to visit", "Rome and Oslo", ["Rome", "Oslo"]),
]


def test_the_words_that_added_something_remove_it(ask):
    for name, words, items in SPLITS:
        assert ask(f"add {words} to my {name} list").intent == "list.add"
        assert stored()[name] == items
        assert ask(f"remove {words} from my {name} list").intent == "list.remove"
        assert stored()[name] == []


def test_checking_and_counting(ask):
    store({"shopping": ["oat milk", "eggs"], "packing": ["towel"]})
    assert ask("is milk on the list").answer == "Yes, your shopping list has oat milk."
    assert ask("do we need butter").answer == "No, your shopping list doesn't have butter."
    assert ask("are eggs and tea on the list").answer == "Your shopping list has eggs, but not tea."
    assert ask("how many things are on the shopping list").answer == "Your shopping list has 2 items."
    assert ask("did I put the towel on the list").answer == "Yes, your packing list has towel."
    assert ask("what's the last thing on my groceries").answer == "Item 2 on your shopping list is eggs."
    assert ask("which lists have I got").answer == "You have 2 lists: shopping and packing."


def test_what_does_not_exist_is_said_under_the_same_intent(ask):
    store({"shopping": ["eggs"]})
    for question, intent, answer in [
        ("read my camping list", "list.read", "You don't have a camping list."),
        ("what's on my to do list", "list.read", "Your to-do list is empty."),
        ("take rope off the camping list", "list.remove", "You don't have a camping list."),
        ("take rope off the shopping list", "list.remove", "Your shopping list doesn't have rope."),
        ("delete item 4 from the shopping list", "list.remove", "Your shopping list has no item 4."),
        ("clear the camping list", "list.clear", "You don't have a camping list."),
    ]:
        result = ask(question)
        assert (result.intent, result.answer) == (intent, answer)
    assert stored() == {"shopping": ["eggs"]}


def test_clearing_needs_a_yes_and_can_be_undone(ask):
    lists = {"shopping": ["eggs", "tea"], "to-do": ["dust"]}
    store(lists)
    for reply in ("no", "what time is it", "never mind"):
        assert ask("clear my shopping list").answer == "Clear your shopping list, which has 2 items?"
        ask(reply)
        assert stored() == lists
    ask("clear my shopping list")
    assert ask("yes please").answer == "I've cleared your shopping list."
    assert stored() == {"to-do": ["dust"]}
    ask("undo that")
    assert stored() == lists


def test_a_correction_replaces_and_a_follow_up_adds(ask):
    for words in ("add peas to the shopping list", "no, I said cheese", "and stamps", "no, the to-do list"):
        ask(words)
    assert stored() == {"shopping": ["cheese"], "to-do": ["stamps"]}
    assert ask("and why is the sky so very green").skill != "lists"


def test_it_asks_for_what_is_missing_and_when_two_things_fit(ask):
    store({"shopping": ["oat milk", "goat milk", "rope"], "camping": ["rope"]})
    assert ask("cross off the rope").answer == "From which list: shopping or camping?"
    ask("camping")
    assert ask("take milk off the shopping list").answer == "Which one: oat milk or goat milk?"
    ask("goat")
    assert ask("add something to the camping list").answer == "What shall I add to your camping list?"
    ask("pegs and a mallet")
    assert ask("start a new list").answer == "What shall I call the list?"
    ask("call it presents")
    assert stored() == {"shopping": ["oat milk", "rope"], "camping": ["pegs", "a mallet"], "presents": []}


def test_the_limits_are_refused_with_their_reason(ask):
    lists = {f"club {number}": [] for number in range(MOST_LISTS - 2)}
    lists |= {"shopping": [f"thing {number}" for number in range(MOST_ITEMS)], "to-do": []}
    store(lists)
    for question, limit in [
        ("add tea to the shopping list", MOST_ITEMS),
        ("add tea to the camping list", MOST_LISTS),
        (f"add {'x' * (LONGEST_ITEM + 1)} to the to-do list", LONGEST_ITEM),
    ]:
        result = ask(question)
        assert result.answer is None
        assert f"up to {limit}" in result.refusal
    assert stored() == lists
    assert "has 100 items. The first 30 are thing 0," in ask("read the shopping list").answer


def test_other_programs_lists_are_not_ours(ask):
    for question in [
        "add Yesterday to my driving playlist",
        "add this song to my running list",
        "put Priya on my contacts list",
        "delete my play list",
        "what is on the bestseller list",
        "give me a list of rivers",
        "add two and two",
        "add a meeting to my calendar",
        "we need to talk",
    ]:
        assert ask(question).skill != "lists", question
    assert stored() == {}


def test_ctl_prints_a_list_that_cannot_steer_the_terminal(private_folders, capfd):
    store({"shopping": ["eggs", "tea\x1b[2J\nbags"], "books to read": ["Emma"]})
    assert run(["ctl", "list", "Shopping", "list"]) == 0
    assert capfd.readouterr().out == "eggs\ntea\\x1b[2J bags\n"
    assert run(["ctl", "list"]) == 0
    assert capfd.readouterr().out == "shopping: 2 items\nbooks to read: 1 item\n"
    assert run(["ctl", "list", "todo"]) == 0
    assert capfd.readouterr().out == ""
    assert run(["ctl", "list", "camping"]) == 2
    saved_file().write_text("[1]")
    assert run(["ctl", "list"]) == 2


def test_all_but_some_are_taken_off_and_it_is_the_list_just_read(ask):
    store({"shopping": ["milk", "eggs", "jam"]})
    assert ask("clear the list except tea").answer == "Your shopping list doesn't have tea."
    ask("remove everything but the jam from the list")
    assert stored() == {"shopping": ["jam"]}
    for question in ("what else is left to get", "is there anything we need to buy", "read it back"):
        assert ask(question).answer == "Your shopping list has jam."
    assert ask("clear it").answer == "Clear your shopping list, which has jam?"
