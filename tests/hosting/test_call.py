"""The table of a call's states keeps the rules that are written above it."""

import pytest

from cqd.conversation.speech import Speech
from cqd.hosting.call import TRANSITIONS, Call, Event, Kind, State

HAPPEN = {
    Event.REFUSE: lambda call: call.refuse(0.0),
    Event.START: lambda call: call.start(0.0, patience=2.0),
    Event.PAUSE: Call.pause,
    Event.ASK: Call.ask,
    Event.REPLY: lambda call: call.give_reply("yes"),
    Event.WAKE: lambda call: call.wake(deadline=12.0),
    Event.RETURN: lambda call: call.finish(1.0, "result", None),
    Event.ABANDON: Call.abandon,
}


def after(*events, kind=Kind.HANDLER):
    call = Call(lambda: None, "the handler", kind)
    for event in events:
        HAPPEN[event](call)
    return call


def shortest_ways():
    """The events that lead a new call to each state."""
    ways, unexplored = {State.QUEUED: ()}, [State.QUEUED]
    for state in unexplored:
        for event, target in TRANSITIONS[state].items():
            if target not in ways:
                ways[target] = (*ways[state], event)
                unexplored.append(target)
    return ways


WAYS = shortest_ways()


def test_every_state_has_a_row_and_can_be_reached():
    assert set(WAYS) == set(TRANSITIONS) == set(State)


@pytest.mark.parametrize("state", State)
def test_a_call_follows_the_table_and_refuses_other_events(state):
    for event in Event:
        call = after(*WAYS[state])
        if event in TRANSITIONS[state]:
            HAPPEN[event](call)
            assert call.state is TRANSITIONS[state][event]
        else:
            with pytest.raises(RuntimeError, match=f"the handler is {state.name}, and cannot {event.name}"):
                HAPPEN[event](call)
            assert call.state is state


@pytest.mark.parametrize("state", State)
def test_abandoning_is_always_allowed_and_final(state):
    abandoned = (*WAYS[state], Event.ABANDON)
    for event in TRANSITIONS[after(*abandoned).state]:
        assert after(*abandoned, event).abandoned == (state is not State.DONE)


@pytest.mark.parametrize("wait", [[Event.PAUSE], [Event.ASK], [Event.ASK, Event.REPLY]])
@pytest.mark.parametrize("meanwhile", [[], [Event.ABANDON]])
def test_the_deadline_does_not_run_during_a_wait(wait, meanwhile):
    assert after(Event.START).overdue(10.0)
    assert not after(Event.START, *wait, *meanwhile).overdue(10.0)
    woken = after(Event.START, *wait, *meanwhile, Event.WAKE)
    assert not woken.overdue(11.0)
    assert woken.overdue(12.0)


def test_a_call_that_has_returned_is_never_overdue_and_its_time_stands_still():
    call = after(Event.START, Event.RETURN)
    assert not call.overdue(10.0)
    assert (call.result, call.ms(10.0)) == ("result", 1000)


def test_a_reply_is_not_left_over_for_the_next_question():
    call = after(Event.START, Event.ASK, Event.REPLY, Event.WAKE)
    assert call.take_reply() == "yes"
    call.ask()
    call.wake(20.0)
    assert call.take_reply() is None


def test_output_is_held_until_it_is_released():
    call, speech = after(Event.START), Speech("hello")
    call.held.append(speech)
    assert call.release_held() == [speech]
    assert call.held is None
    assert after(kind=Kind.OTHER).held is None
