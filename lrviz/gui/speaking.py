"""Making the application speak a language: our words, Qt's own, and a font that has its letters."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from lrviz import language
from lrviz.gui import theme
from lrviz.gui.saying import say_all_again
from lrviz.language import in_language, local
from lrviz.limits import InputError


def of_the_system() -> str:
    """The first of the user's languages that there is a catalogue for, in the same script."""
    known = {code: QLocale(in_language(code, language.LOCALE)) for code in language.codes()}
    firsts: dict[QLocale.Language, QLocale] = {}  # Qt follows each with vaguer ones, such as zh after zh-Hant
    for each in map(QLocale, QLocale.system().uiLanguages()):
        firsts.setdefault(each.language(), each)
    for wanted in firsts.values():
        for code, locale in known.items():
            if (wanted.language(), wanted.script()) == (locale.language(), locale.script()):
                return code
    return language.ENGLISH


def has_font(code: str) -> bool:
    metrics = QFontMetrics(theme.font())
    return all(metrics.inFontUcs4(ord(letter)) for letter in in_language(code, language.OWN_NAME))


def english_name(code: str) -> str:
    return QLocale.languageToString(QLocale(in_language(code, language.LOCALE)).language())


def speak(code: str) -> None:
    """Without a font for it, nothing changes, and the refusal is in English."""
    if not has_font(code):
        package = in_language(code, language.FONT_PACKAGE)
        name = english_name(code)
        refusal = f"This computer has no font for {name}: install {package}, and start again."  # English
        raise InputError(refusal)
    language.choose(code)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != language.ENGLISH and translator.load(QLocale(local(language.LOCALE)), "qtbase", "_", folder):
        application.installTranslator(translator)
    theme.use_fonts(local(language.FONTS).split(","))
    say_all_again()
