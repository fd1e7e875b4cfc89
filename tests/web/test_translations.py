import re

import pytest

from skipbo.web import catalogues
from skipbo.web.i18n import LANGUAGES

ADVICE = "run `python -m skipbo.web.catalogues`, and translate what it adds"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return sorted(set(re.findall(r"\{\w*\}|\*", text)))


@pytest.fixture(scope="module")
def in_use():
    return {forms(message.id)[0]: message for message in catalogues.messages_in_use() if message.id}


def test_messages_are_found_in_code_templates_and_scripts(in_use):
    assert {"it is not your turn", "Set up a game", "Fox", "{count} stock card"} <= set(in_use)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_the_same_blanks(in_use, language):
    catalogue = catalogues.read(language)
    done = {text: found for text in in_use if (found := catalogue.get(text)) and not found.fuzzy}
    done = {text: forms(found.string) for text, found in done.items() if all(forms(found.string))}
    assert sorted(set(in_use) - set(done)) == [], ADVICE
    for text, translations in done.items():
        assert blanks(translations[-1]) == blanks(forms(in_use[text].id)[-1]), text
        assert len(translations) == (catalogue.num_plurals if in_use[text].pluralizable else 1)
