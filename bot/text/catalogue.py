"""The catalogue. English stands in the source; every `.po` file under locale/<language>/ translates it."""

import gettext
import io
from functools import cache
from importlib import resources
from typing import Literal, get_args

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = Literal["en", "pl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

# The calls by which Babel finds messages in the source.
KEYWORDS = {"t": None, "plural": (1, 2), "within": ((1, "c"), 2), "later": None}


class Words:
    """One language. By convention the variable is called `t`, which is how messages are found."""

    def __init__(self, language: Language, translations: gettext.NullTranslations) -> None:
        self.language = language
        self._translations = translations

    def __call__(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **values)

    def within(self, context: str, message: str, /, **values: object) -> str:
        """For English words that need another translation in another place."""
        return self._translations.pgettext(context, message).format(**values)


def later(message: str) -> str:
    """Marks a message that is translated where it is shown."""
    return message


def language_of(locale: str) -> Language:
    """The nearest language to a locale such as `pl` or `en-US`."""
    return next((language for language in LANGUAGES if locale.split("-")[0] == language), "en")


@cache
def words(language: Language) -> Words:
    if language == "en":
        return Words(language, gettext.NullTranslations())
    merged = Catalog(locale=language, fuzzy=False)
    for file in sorted((resources.files("bot.text") / "locale" / language).iterdir(), key=lambda f: f.name):
        if file.name.endswith(".po"):
            for message in read_po(io.BytesIO(file.read_bytes()), locale=language):
                if message.id:
                    merged[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, merged)
    compiled.seek(0)
    return Words(language, gettext.GNUTranslations(compiled))
