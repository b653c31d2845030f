def test_a_synonym(ask):
    reply = ask("how many legs has a tarantula")
    assert reply.answer == "The spider has 8 legs."
    assert reply.faceplate.text == "8 legs"


def test_no_guessing(ask):
    assert ask("how many legs does a table have").answer is None
    assert ask("how many broken legs does the horse have").answer is None
