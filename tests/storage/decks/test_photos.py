import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from gofish_voice.decks import Decks
from gofish_voice.engine import SetupError
from gofish_voice.language import load_language

ENGLISH = load_language()
HEIC = Path(__file__).parents[1] / "fixtures" / "sideways.heic"


def kept(folder):
    reading = Decks().read(str(folder), ENGLISH)
    Decks().keep(reading)
    return reading.kept.deck


def from_a_phone(size=(2000, 1000)):
    """Red on the left, to be turned so that red is on top; and it says where it was taken."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif.update({274: 6, 271: "PhoneMaker", 0x8825: {1: "N", 2: (51.0, 30.0, 0.0)}})
    image.save(file := io.BytesIO(), "JPEG", exif=exif, comment="PhoneMaker", xmp=b"PhoneMaker")
    return file.getvalue()


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "family"
    folder.mkdir()
    (folder / "Grandma.JPG").write_bytes(from_a_phone())
    shutil.copy(HEIC, folder / "Uncle_Bob.heic")
    Image.new("RGBA", (9, 9)).save(folder / "1 fire engine (2).png")
    Image.new("CMYK", (9, 9)).save(folder / "Le\u0301a.jpg.jpg")
    for litter in ("._Grandma.JPG", "Thumbs.db", "Grandma.MOV", "notes.txt"):
        (folder / litter).write_text("x")
    return folder


def test_photos_are_upright_small_and_say_nothing_of_where_they_were_taken(folder):
    cards = {card.word: card for card in kept(folder).cards}
    assert list(cards) == ["fire engine", "Grandma", "Léa", "Uncle Bob"]
    for word in ("Grandma", "Uncle Bob"):
        data, media_type = Decks().picture(cards[word].picture)
        image = Image.open(io.BytesIO(data))
        assert media_type == image.get_format_mimetype()
        assert image.width * 2 == image.height <= 900
        red, _, blue = image.getpixel((image.width - 1, 0))
        assert red > 200 > blue
        assert not image.getexif()
        assert b"PhoneMaker" not in data


def test_a_list_among_the_photos_adds_to_them(folder):
    (folder / "list.csv").write_text("word,other names,picture\nNana,Gran,grandma.jpg\ncat")
    nana, cat, *rest = kept(folder).cards
    assert (nana.others, nana.has_photo, cat.has_photo, len(rest)) == (("gran",), True, False, 3)


def test_a_changed_photo_is_read_again(folder):
    before = kept(folder)
    (folder / "Grandma.JPG").write_bytes(from_a_phone((200, 100)))
    assert kept(folder) == Decks().named("Family", ENGLISH) != before


def too_many_pixels():
    Image.new("1", (11_000, 11_000)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("dog.jpg", lambda: b"not a picture", "cannot read the picture dog.jpg"),
        ("dog.jpg", lambda: from_a_phone()[:9000], "cannot read the picture dog.jpg"),
        ("dog.heic", lambda: HEIC.read_bytes()[:-200], "cannot read the picture dog.heic"),
        ("dog.svg", lambda: b"<svg/>", "cannot read the picture dog.svg"),
        ("dog.png", too_many_pixels, "dog.png is over 30 MB or 110 megapixels"),
        ("dog.png", lambda: bytes(30_000_001), "dog.png is over 30 MB"),
        ("IMG_2041.jpg", from_a_phone, "IMG_2041.jpg has the name that a camera gave it"),
        ("grandma.png", from_a_phone, "two cards called grandma; change the one in grandma.png"),
    ],
)
def test_a_faulty_photo_is_named_and_nothing_is_kept(folder, name, content, told):
    (folder / name).write_bytes(content())
    with pytest.raises(SetupError, match=told):
        kept(folder)
    assert Decks().own() == []
