def test_it_asks_once_and_rings(ask):
    assert ask("brew green tea").answer == "How long do you brew green tea?"
    assert ask("two minutes").answer == "Brewing green tea for 2 minutes."
    assert ask("no, three minutes").answer == "Brewing green tea for 3 minutes."
    ask.restart()
    assert ask.advance(170) == []
    assert ask.advance(10) == ["Your green tea is ready."]
    assert ask("I'm making green tea").answer == "Brewing green tea for 3 minutes."
