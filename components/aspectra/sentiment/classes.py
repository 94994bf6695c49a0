"""What the name of a sentiment class says about its direction."""

import re

import numpy as np
from numpy.typing import NDArray

NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"
POLAR_CLASSES = [NEGATIVE, NEUTRAL, POSITIVE]

NEUTRAL_NAMES = (
    NEUTRAL,
    "neu",
    "objective",
    "obj",
    "none",
    "中性",
    "中立",
    "中评",
    "محايد",
    "حيادي",
)
NAMES = {
    -1.0: (NEGATIVE, "neg", "bad", "负面", "负向", "消极", "差评", "سلبي"),
    0.0: (*NEUTRAL_NAMES, "mixed", "conflict"),
    1.0: (POSITIVE, "pos", "good", "正面", "正向", "积极", "好评", "إيجابي", "ايجابي"),
}
POLARITY = {name: polarity for polarity, names in NAMES.items() for name in names}
DEGREE = re.compile(r"^(very|strongly|extremely|slightly|somewhat)[ _-]?")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def polarities(classes: list[str]) -> NDArray[np.float64] | None:
    """Each class from −1 to 1, or None if the names show no direction.

    Numbers run from the lowest to the highest. Beside known names, an unknown one counts as 0.
    """
    if len(classes) > 1 and all(NUMBER.fullmatch(name) for name in classes):
        numbers = np.array(classes, float)
        return np.asarray(np.interp(numbers, [numbers.min(), numbers.max()], [-1, 1]))
    known = [POLARITY.get(DEGREE.sub("", name.casefold())) for name in classes]
    if None in known and not any(known):
        return None
    return np.array([polarity or 0.0 for polarity in known])


def neutral_class(classes: list[str]) -> int | None:
    """The position of the class that a text with no opinion belongs to, if there is one."""
    names = [name.casefold() for name in classes]
    if named := [name for name in NEUTRAL_NAMES if name in names]:
        return names.index(named[0])
    polarity = polarities(classes)
    if polarity is not None and NUMBER.fullmatch(classes[0]) and 0 in polarity:
        return int(np.abs(polarity).argmin())
    return None
