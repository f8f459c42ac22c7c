"""Conversion between the units of rules/units.yaml."""

import re
from fractions import Fraction
from typing import NamedTuple

from qa_front.errors import RuleError
from qa_front.ranges.tables import WordLists, definitions

_SIZE = re.compile(
    r"(?P<factor>(?=[\d.]*[1-9])\d+(?:\.\d+|/[1-9]\d*)?)(?: |(?=%))(?P<base>.+?)(?: from (?P<zero>-?\d+(?:\.\d+)?))?"
)


class _Size(NamedTuple):
    factor: Fraction
    zero: Fraction  # what the unit reads where its base reads 0: 32 for Fahrenheit


class Units:
    def __init__(self, word_lists: WordLists) -> None:
        self._sizes: dict[str, dict[str, _Size]] = {}  # by unit and base: "pounds" has two
        for names, meaning in definitions(word_lists, "unit_sizes"):
            if not (size := _SIZE.fullmatch(meaning.lower())):
                raise RuleError(f"unit_sizes: {names[0]!r} needs a size, as in 'furlong | furlongs = 201.168 m'")
            base, factor, zero = size["base"], Fraction(size["factor"]), Fraction(size["zero"] or 0)
            self._sizes.setdefault(base, {base: _Size(Fraction(1), Fraction(0))})
            for root, of_base in list(self._sizes[base].items()):
                for name in names:
                    own = _Size(factor * of_base.factor, zero + of_base.zero / factor)
                    self._sizes.setdefault(name, {})[root] = own
        listed = [unit.lower() for name, units in word_lists.items() if name.endswith("_units") for unit in units]
        self.names = dict.fromkeys([*listed, *self._sizes]).keys()

    def knows(self, unit: str) -> bool:
        return unit.lower() in self.names

    def convert(self, value: Fraction, unit: str | None, to: str | None) -> Fraction | None:
        """None where the two do not measure the same thing. A counted noun converts only to itself."""
        if not (unit and to):
            return None
        unit, to = unit.lower(), to.lower()
        if unit == to or (not (self.knows(unit) and self.knows(to)) and unit.removesuffix("s") == to.removesuffix("s")):
            return value
        for base, source in self._sizes.get(unit, {}).items():
            if target := self._sizes.get(to, {}).get(base):
                return (value - source.zero) * source.factor / target.factor + target.zero
        return None
