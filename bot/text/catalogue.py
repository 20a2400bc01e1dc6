"""The catalogue. English stands in the source; every `.po` file under locale/<language>/ translates it."""

import gettext
import io
import re
from functools import cache, lru_cache
from importlib import resources
from typing import Literal, get_args

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = Literal["en", "pl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

# Babel finds the messages in the source by these calls.
KEYWORDS = {"t": None, "plural": (1, 2), "within": ((1, "c"), 2), "later": None}


# These are the ids that Discord gave the bot's top-level commands, as (name, id).
CommandIds = tuple[tuple[str, int], ...]
COMMAND = re.compile(r"`/(\w+)((?: \w+)*)`")


class Words:
    """One language. By convention the variable is called `t`, which is how messages are found.

    A message names a command in backticks and in English, in every language: `/battle resume`. If the
    command's id is known that becomes a mention, which can be tapped and is shown in the reader's language.
    """

    def __init__(
        self, language: Language, translations: gettext.NullTranslations, commands: CommandIds = ()
    ) -> None:
        self.language = language
        self._translations, self._commands = translations, dict(commands)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle as the language's name: the drawing process loads the catalogue for itself."""
        return chat_words, (self.language, tuple(self._commands.items()))

    def __call__(self, message: str, /, **values: object) -> str:
        return self._mentioning(self._translations.gettext(message)).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._mentioning(self._translations.ngettext(one, many, n)).format(n=n, **values)

    def within(self, context: str, message: str, /, **values: object) -> str:
        """Translate English words that need another translation in another place."""
        return self._mentioning(self._translations.pgettext(context, message)).format(**values)

    def _mentioning(self, message: str) -> str:
        """Turn commands into mentions, before the values go in, so that nothing typed becomes one."""

        def mention(found: re.Match[str]) -> str:
            command = self._commands.get(found[1])
            return f"</{found[1]}{found[2]}:{command}>" if command else found[0]

        return COMMAND.sub(mention, message) if "`/" in message else message


def later(message: str) -> str:
    """Mark a message for the catalogue, and leave it to be translated where it is shown."""
    return message


def language_of(locale: str) -> Language:
    """The nearest language to a locale such as `pl` or `en-US`."""
    return next((language for language in LANGUAGES if locale.split("-")[0] == language), "en")


@cache
def words(language: Language) -> Words:
    return Words(language, _translations(language))


@lru_cache(maxsize=8)
def chat_words(language: Language, commands: CommandIds) -> Words:
    """Return a language's words for Discord, where they name commands by mention."""
    return Words(language, _translations(language), commands)


@cache
def _translations(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    merged = Catalog(locale=language, fuzzy=False)
    for file in sorted((resources.files("bot.text") / "locale" / language).iterdir(), key=lambda f: f.name):
        if file.name.endswith(".po"):
            for message in read_po(io.BytesIO(file.read_bytes()), locale=language):
                if message.id:
                    merged[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
