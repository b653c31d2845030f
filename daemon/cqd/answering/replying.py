"""What the user's words are to a skill that has asked them something."""

from cqd.answering.question import Question
from cqd.grammar.matcher import Wanted
from cqd.skill.reply import Reply


def as_reply(question: Question, wanted: Wanted | None, firmly: bool) -> Reply:
    """`wanted` has the intents that the skill waits for. With None, it takes any words as they came."""
    if wanted is None:
        return Reply(question.text)
    # What cqd would only refuse is likelier a reply: "call Grandma", after "what shall I remind you of".
    requests = [each for each in question.requests if not each.intent.startswith("unable.")]
    return Reply(
        question.text.rstrip("?!. ") or question.text,
        question.meanings_among(wanted) if wanted else (),
        cancels=any(each.intent == "command.cancel" for each in requests),
        is_request=bool(requests) or question.opens_as_question,
        firm=firmly,
    )
