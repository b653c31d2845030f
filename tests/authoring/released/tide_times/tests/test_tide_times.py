"""Run these with pytest. The `ask` fixture comes with cqd."""


def test_it_says_hello(ask):
    reply = ask("say hello from the tide times skill")
    assert reply.answer.startswith("Hello there")


def test_it_greets_a_name_that_the_grammar_does_not_list(ask):
    reply = ask("ask the tide times skill to greet grace")
    assert reply.answer.startswith("Hello Grace")
    assert reply.faceplate.text == "Grace"
    assert reply.faceplate.eyes_colour == (0, 255, 0)


def test_it_leaves_other_questions_alone(ask):
    assert ask("how do you say hello in welsh").answer is None
