"""A made-up language, in which every translated letter is a wide one, so that English stands out."""

import gettext
import re
from contextlib import contextmanager

from lrviz import language

_WIDE = {code: code + 0xFEE0 for code in (*range(65, 91), *range(97, 123))}
_KEPT = re.compile(r"(\{[^{}]*\}|&.|--[-a-z]+|\*\.[a-z]+)")


def _wide(text):
    return "".join(part if at % 2 else part.translate(_WIDE) for at, part in enumerate(_KEPT.split(text)))


class Pseudo(gettext.NullTranslations):
    def gettext(self, text):
        return _wide(text)

    def ngettext(self, one, many, count):
        return _wide(many)

    def pgettext(self, context, text):
        return _wide(text)


@contextmanager
def pseudo_language():
    before = language.chosen.catalogue
    language.chosen.catalogue = Pseudo()
    try:
        yield
    finally:
        language.chosen.catalogue = before
