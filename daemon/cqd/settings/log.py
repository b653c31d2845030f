"""The [log] section: the question log."""

from dataclasses import dataclass

from cqd.settings.fields import between, checked

# The manual has shown this label, which no bundled skill has. Whoever copied it meant places.
_ALSO_MASKS = {"city:from": "place"}


@dataclass(frozen=True)
class LogSettings:
    enabled: bool = True
    keep_days: int = checked(7, between(1, 3650))
    masked: tuple[str, ...] = ()

    def names_for(self, entry: str) -> set[str]:
        """The entity types, roles and labels that one entry of `masked` stands for."""
        name = entry.casefold()
        return {name, _ALSO_MASKS.get(name, name)}
