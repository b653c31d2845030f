import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.parser.tokens import format_text, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("What’s Zoë's age?", "what is zoe 's age"),
        ("whats 1,200.50+3", "what is 1,200.50 + 3"),
        ("WHO'S twenty-one", "who is twenty one"),
        ("cafe\u0301 at 7:30pm", "cafe at 7:30 pm"),
        ("9-4, or five - two", "9 - 4 or five - two"),
        ('don\'t say "whatsoever"!', "don't say whatsoever"),
    ],
)
def test_words(text, words):
    assert [token.word for token in tokenize(text)] == words.split()


def test_formatting_keeps_offsets_and_parts_lines():
    assert format_text(" a\nb\tc\0d \r\n") == " a b c d"


@given(st.text(st.characters()))
def test_tokens_are_ordered_and_can_be_encoded(text):
    end = 0
    for token in tokenize(format_text(text)):
        assert end <= token.start < token.end <= len(text)
        assert token.word.encode()
        end = token.end
