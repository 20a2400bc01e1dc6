"""Mistakes that the Polish has made before."""

import re

from bot.text.catalogue import COMMAND
from scripts import catalogue
from scripts.catalogue import forms, key

USED = {key(message) for message in catalogue.source_messages()}
ENTRIES = [entry for _, entry in catalogue.translations() if key(entry) in USED]
MISLEADING = re.compile(
    r"statek prowadzi SI|skręca statek|do \{\w+\} załogantów|potem mniej uszkodzeń"
    r"|Poza tym działa|Gaś:|Teraz runda"
)


def test_no_phrase_that_misleads():
    assert [text for entry in ENTRIES for text in forms(entry.string) if MISLEADING.search(text)] == []


def test_a_translation_names_the_same_commands_so_that_they_become_mentions():
    naming = [entry for entry in ENTRIES if COMMAND.search(forms(entry.id)[0])]
    assert len(naming) > 10
    for entry in naming:
        for text in forms(entry.string):
            assert set(COMMAND.findall(text)) == set(COMMAND.findall(forms(entry.id)[0])), text
