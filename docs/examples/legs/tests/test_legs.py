def test_a_synonym(ask):
    reply = ask("how many legs has a tarantula")
    assert reply.answer == "The spider has 8 legs."
    assert reply.faceplate.text == "8 legs"


def test_a_conversation(ask):
    assert ask("um, could you tell me how many legs an ant has, please").mouth == "6 legs"
    assert ask("what about a crab").mouth == "10 legs"
    assert ask("no, I said bee").answer == "The bee has 6 legs."
    assert ask("how many pairs of legs does it have").mouth == "3 pairs"


def test_no_guessing(ask):
    assert ask("how many legs does a table have").answer is None
    assert ask("how many broken legs does the horse have").answer is None
