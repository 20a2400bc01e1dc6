"""What a well laid out picture must satisfy, judged from the boxes that its canvas noted."""

import io
from itertools import combinations

from PIL import Image

from bot.render.toolkit.canvas import MAX_ALT

# Text may stand on a label, and nothing else may touch.
CLASHES = [{"text"}, {"label"}, {"text", "ship"}, {"label", "ship"}, {"text", "die"}, {"label", "sign"}]


def faults(canvas, may_be_cut=()):
    found = [f"off the canvas: {mark}" for mark in canvas.marks if not canvas.bounds.holds(mark.box)]
    found += [
        f"cut short: {mark.text}"
        for mark in canvas.marks
        if mark.text.endswith("…") and not any(name in mark.text for name in may_be_cut)
    ]
    found += [
        f"{one} meets {other}"
        for one, other in combinations(canvas.marks, 2)
        if {one.kind, other.kind} in CLASHES and one.box.meets(other.box)
    ]
    return found


def marked(canvas, kind):
    return [mark.text for mark in canvas.marks if mark.kind == kind]


def opened(picture):
    assert 20 < len(picture.alt) <= MAX_ALT
    image = Image.open(io.BytesIO(picture.data))
    assert picture.filename.endswith("." + image.format.lower())
    return image
