"""The words of a lesson, apart from its scenes, claims and formulas, which stand once for all languages."""

from collections.abc import Callable
from dataclasses import replace

from lrviz.lessons.slides import Lesson, Slide


def with_words(lesson: Lesson, change: Callable[[str], str]) -> Lesson:
    def changed(text: str) -> str:
        return text and change(text)

    def slide_with_words(slide: Slide) -> Slide:
        return replace(
            slide,
            heading=changed(slide.heading),
            bullets=tuple(map(changed, slide.bullets)),
            derivation=tuple(line._replace(why=changed(line.why)) for line in slide.derivation),
            ask=changed(slide.ask),
            beats=tuple(replace(beat, text=changed(beat.text)) for beat in slide.beats),
            try_it=changed(slide.try_it),
            notes=changed(slide.notes),
        )

    title, summary = changed(lesson.title), changed(lesson.summary)
    return replace(lesson, title=title, summary=summary, slides=tuple(map(slide_with_words, lesson.slides)))
