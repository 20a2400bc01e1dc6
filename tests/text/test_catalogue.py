"""Every message in the source, against every Polish file."""

import re
from collections import Counter
from string import Formatter

import pytest

from bot.text.catalogue import LANGUAGES, language_of, words
from scripts import catalogue
from scripts.catalogue import forms, key

MESSAGES = catalogue.source_messages()
ENTRIES = catalogue.translations()


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


class Anything:
    """Fits any format, such as {chance:.0%}."""

    def __format__(self, spec):
        return "7"


def test_every_message_is_translated():
    assert len(MESSAGES) > 100
    assert [(message.locations, message.id) for message in catalogue.untranslated()] == []


def test_no_translation_is_unused():
    assert catalogue.unused() == []


def test_no_message_stands_in_two_files():
    counts = Counter(key(entry) for _, entry in ENTRIES)
    assert [(file, key(entry)) for file, entry in ENTRIES if counts[key(entry)] > 1] == []


def test_no_message_stands_twice_in_one_file():
    # Babel merges such entries without a word, so they are counted in the text.
    written = {
        file.name: len(re.findall(r"^msgid ", file.read_text("utf-8"), re.M)) - 1
        for file in catalogue.POLISH.glob("*.po")
    }
    assert Counter(written) == Counter(file for file, _ in ENTRIES)


def test_translations_have_the_same_placeholders_and_every_plural_form():
    polish = {key(entry): entry for _, entry in ENTRIES}
    wrong = []
    for message in MESSAGES:
        if entry := polish.get(key(message)):
            english, translated = forms(message.id), forms(entry.string)
            count = 3 if message.pluralizable else 1
            # A form that stands for one number alone may spell it out or leave it out.
            singular = [placeholders(english[0]), placeholders(english[-1])]
            if (
                forms(entry.id) != english
                or len(translated) != count
                or placeholders(translated[0]) not in singular
                or any(placeholders(text) != placeholders(english[-1]) for text in translated[1:])
            ):
                wrong.append((english, translated))
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_formats(language):
    t = words(language)
    for message in MESSAGES:
        english = forms(message.id)
        values = {name: Anything() for text in english for name in placeholders(text)}
        if message.pluralizable:
            values.pop("n", None)
            texts = [t.plural(*english, n, **values) for n in (0, 1, 2, 5, 22)]
        elif message.context:
            texts = [t.within(message.context, *english, **values)]
        else:
            texts = [t(*english, **values)]
        assert all(text.strip() and "{" not in text for text in texts), english


def test_the_script_prints_blank_entries_for_new_messages_only(tmp_path):
    source = tmp_path / "new.py"
    source.write_text(
        't.within("odd", "A {part}", part=part_name(t, part))\n'
        "f\"{t.plural('{n} zeppelin', '{n} zeppelins', n)}\"\n"
        'later("helm"), t(table[key]), describe(t, str("not a message"))\n'
    )
    assert [catalogue.blank_entry(message) for message in catalogue.untranslated([source])] == [
        'msgctxt "odd"\nmsgid "A {part}"\nmsgstr ""\n',
        'msgid "{n} zeppelin"\nmsgid_plural "{n} zeppelins"\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n',
    ]


@pytest.mark.parametrize(("locale", "language"), [("pl", "pl"), ("en-GB", "en"), ("de", "en"), ("", "en")])
def test_the_nearest_language(locale, language):
    assert language_of(locale) == language
