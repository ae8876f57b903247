import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from floorman.office.avatars import SIDE, portrait_from
from floorman.refusal import Refusal


def encoded(picture: Image.Image, kind: str, **options: object) -> bytes:
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def png_claiming(side: int) -> bytes:
    png = encoded(Image.new("1", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_50_megapixel_photo_comes_out_small_upright_and_without_its_metadata() -> None:
    sideways = Image.new("L", (8160, 6144))
    sideways.paste(255, (0, 0, 4080, 6144))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Ann at home"
    photo = encoded(sideways, "JPEG", exif=exif, comment="Ann at home")

    stored = portrait_from(io.BytesIO(photo))
    portrait = Image.open(io.BytesIO(stored))
    assert (portrait.format, portrait.size) == ("WEBP", (SIDE, SIDE))
    grey = portrait.convert("L")
    assert [grey.getpixel((x, y)) > 128 for y in (9, 180) for x in (9, 180)] == [1, 1, 0, 0]
    assert b"Ann at home" not in stored
    assert not portrait.getexif()


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "GIF"), ("LA", "PNG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")]
)
def test_other_kinds_of_picture_are_taken(mode: str, kind: str) -> None:
    stored = portrait_from(io.BytesIO(encoded(Image.new(mode, (1, 30)), kind)))
    assert Image.open(io.BytesIO(stored)).size == (SIDE, SIDE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (encoded(Image.radial_gradient("L"), "PNG")[:900], "damaged"),
        (png_claiming(6000), "too many pixels"),
        (png_claiming(10_000), "too many pixels"),
        (png_claiming(100_000), "too many pixels"),
    ],
    ids=["empty", "svg", "cut", "large", "larger", "bomb"],
)
def test_a_bad_file_is_refused_with_the_cause(content: bytes, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        portrait_from(io.BytesIO(content))
