"""The table of a call's states keeps the rules that are written above it."""

import pytest

from cqd.conversation.speech import Speech
from cqd.hosting.call import TRANSITIONS, Call, CallEvent, Kind, State

HAPPEN = {
    CallEvent.REFUSE: lambda call: call.refuse(0.0),
    CallEvent.START: lambda call: call.start(0.0, patience=2.0),
    CallEvent.PAUSE: Call.pause,
    CallEvent.ASK: Call.ask,
    CallEvent.REPLY: lambda call: call.give_reply("yes"),
    CallEvent.WAKE: lambda call: call.wake(deadline=12.0),
    CallEvent.RETURN: lambda call: call.finish(1.0, "result", None),
    CallEvent.ABANDON: Call.abandon,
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
    for event in CallEvent:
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
    abandoned = (*WAYS[state], CallEvent.ABANDON)
    for event in TRANSITIONS[after(*abandoned).state]:
        assert after(*abandoned, event).abandoned == (state is not State.DONE)


@pytest.mark.parametrize("wait", [[CallEvent.PAUSE], [CallEvent.ASK], [CallEvent.ASK, CallEvent.REPLY]])
@pytest.mark.parametrize("meanwhile", [[], [CallEvent.ABANDON]])
def test_the_deadline_does_not_run_during_a_wait(wait, meanwhile):
    assert after(CallEvent.START).overdue(10.0)
    assert not after(CallEvent.START, *wait, *meanwhile).overdue(10.0)
    woken = after(CallEvent.START, *wait, *meanwhile, CallEvent.WAKE)
    assert not woken.overdue(11.0)
    assert woken.overdue(12.0)


def test_a_call_that_has_returned_is_never_overdue_and_its_time_stands_still():
    call = after(CallEvent.START, CallEvent.RETURN)
    assert not call.overdue(10.0)
    assert (call.result, call.ms(10.0)) == ("result", 1000)


def test_a_reply_is_not_left_over_for_the_next_question():
    call = after(CallEvent.START, CallEvent.ASK, CallEvent.REPLY, CallEvent.WAKE)
    assert call.take_reply() == "yes"
    call.ask()
    call.wake(20.0)
    assert call.take_reply() is None


def test_output_is_held_until_it_is_released():
    call, speech = after(CallEvent.START), Speech("hello")
    call.held.append(speech)
    assert call.release_held() == [speech]
    assert call.held is None
    assert after(kind=Kind.OTHER).held is None
