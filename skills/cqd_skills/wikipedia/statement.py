"""A fact that is ready to be put into a sentence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Statement:
    """A dialog's name, the key fact for the mouth, and the dialog's values besides the subject.

    `value` is what "that" will mean, where the dialog's own "value" does not say.
    """

    dialog: str
    mouth: str
    values: dict[str, str]
    value: object = None
