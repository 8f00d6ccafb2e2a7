"""Write frames to docs/images: a still as WebP, and a film as GIF."""

import io

from PIL import Image

from .studio import ROOT

IMAGES = ROOT / "docs" / "images"
FILM_COLORS = 128
FRAME_SHOWN_MS = 80


def save(name: str, frames: list[bytes]) -> None:
    pictures = [Image.open(io.BytesIO(frame)).convert("RGB") for frame in frames]
    if len(pictures) == 1:
        pictures[0].save(IMAGES / f"{name}.webp", lossless=True)
        return
    # With one palette and no dithering, a frame stores only the pixels that have changed.
    palette = pictures[len(pictures) // 2].quantize(FILM_COLORS, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(
        IMAGES / f"{name}.gif", save_all=True, append_images=rest, duration=FRAME_SHOWN_MS, loop=0
    )
