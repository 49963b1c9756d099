"""Writing films, a frame at a time: GIF through Pillow, MP4 through an ffmpeg on PATH."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lrviz.files.disk import replacing
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.slices import Job

_OPENING_SECONDS = 0.6
_CLOSING_SECONDS = 2.0
_FILTERS = (
    "crop=trunc(iw/2)*2:trunc(ih/2)*2",  # the pixel format that players want needs even sides
    "scale=out_color_matrix=bt709:out_range=tv",
    "format=yuv420p",
    # Without these tags a player guesses, and shifts the colours. The curve is that of sRGB.
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv",
)
# Without -xerror, it reports success when the disk fills towards the end.
_TO_MP4 = "-y", "-xerror", "-loglevel", "error", "-vf", ",".join(_FILTERS), "-movflags", "+faststart"


class Film(NamedTuple):
    size: tuple[int, int]
    length: int
    rate: int
    pixels: Callable[[int], bytes]
    """A frame's pixels by its number, four bytes each: red, green, blue and one to spare."""

    def beats(self, index: int) -> int:
        """For how many frames' time a frame stays. The first and the last are held."""
        held = _CLOSING_SECONDS if index == self.length - 1 else _OPENING_SECONDS if index == 0 else 0
        return max(1, round(held * self.rate))


def has_ffmpeg() -> bool:
    return shutil.which("ffmpeg") is not None


def check_writable(path: Path) -> None:
    if path.suffix.lower() == ".mp4" and not has_ffmpeg():
        raise InputError(tr("An MP4 needs the program ffmpeg on PATH; a GIF does not."))


def _write_gif(path: Path, film: Film) -> Job[None]:
    from PIL import GifImagePlugin, Image, ImageChops

    def frame(index: int) -> Image.Image:
        return Image.frombytes("RGB", film.size, film.pixels(index), "raw", "RGBX")

    # One palette for the whole film, so that colours do not flicker.
    width, height = film.size
    samples = Image.new("RGB", (width, 3 * height))
    for position, index in enumerate((0, film.length // 2, film.length - 1)):
        samples.paste(frame(index), (0, position * height))
        yield 0.0
    palette = samples.quantize(256, Image.Quantize.MEDIANCUT)
    before = None
    with replacing(path) as draft, draft.open("wb") as file:
        for index in range(film.length):
            colours = frame(index)
            changed = (0, 0, width, height)
            if before:
                changed = ImageChops.difference(colours, before).getbbox() or (0, 0, 1, 1)
            patch = colours.crop(changed).quantize(palette=palette, dither=Image.Dither.NONE)
            if before is None:
                # Pillow matches colours to six bits, which would leave the paper grey on a white slide.
                paper = patch.getpixel((0, 0))
                colour = colours.crop((0, 0, 1, 1)).tobytes()
                entries = bytearray(palette.getpalette() or ())
                assert isinstance(paper, int)
                entries[3 * paper : 3 * paper + 3] = colour
                patch.putpalette(entries)
                file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
            milliseconds = 1000 * film.beats(index) // film.rate
            file.writelines(GifImagePlugin.getdata(patch, changed[:2], duration=milliseconds, disposal=1))
            before = colours
            yield (index + 1) / film.length
        file.write(b";")


def _write_mp4(path: Path, film: Film) -> Job[None]:
    source = "-f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i -".format(*film.size, film.rate)  # English
    with replacing(path) as draft, tempfile.TemporaryFile() as errors:
        encoder = subprocess.Popen(
            [shutil.which("ffmpeg") or "ffmpeg", *source.split(), *_TO_MP4, f"file:{draft}"],
            stdin=subprocess.PIPE,
            stdout=errors,
            stderr=errors,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert encoder.stdin
        try:
            # Its exit status tells why it stopped reading. Windows has no BrokenPipeError for that.
            with suppress(OSError):
                for index in range(film.length):
                    pixels = film.pixels(index)
                    for _ in range(film.beats(index)):
                        encoder.stdin.write(pixels)
                        yield index / film.length
                encoder.stdin.close()
            while encoder.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    encoder.wait(0.01)
                yield 1.0
        finally:
            encoder.kill()
            encoder.wait()
            with suppress(OSError):
                encoder.stdin.close()
        if encoder.returncode:
            errors.seek(0)
            lines = errors.read().decode(errors="replace").strip().splitlines()
            # The first line has the cause, after the name of the draft.
            reason = lines[0].rpartition(": ")[2].rstrip(".") if lines else tr("no reason given")
            raise InputError(tr("ffmpeg could not write {file}: {reason}.", file=path.name, reason=reason))


WRITERS = {".gif": _write_gif, ".mp4": _write_mp4}
