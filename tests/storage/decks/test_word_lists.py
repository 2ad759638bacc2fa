import openpyxl
import pytest

from gofish_voice.decks import find_deck, keep_deck
from gofish_voice.engine import SetupError
from gofish_voice.language import load_language, sound_alikes

ENGLISH = load_language()
WORDS = ["cat", "fire engine", "Grandma", "café", "mouse"]
LINES = "\n".join(WORDS)


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt"):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / name).write_bytes(data)
        return find_deck(str(tmp_path / name), ENGLISH).cards

    return read


@pytest.mark.parametrize(
    "saved",
    [
        *(mark.join(WORDS) for mark in ("\r\n", "\r", "\n\n", ",", ", ", ";", "\t", " | ", ",,\n")),
        *(LINES.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        LINES.upper(),
        LINES.lower(),
        LINES.title(),
        LINES.replace("é", "e\u0301").replace(" ", "\u00a0"),
        LINES.replace("\n", "\n\n", 1),
        "cat, fire engine\nGrandma; café\nmouse.",
        *(f"{title}\n{LINES}" for title in ("Week 3", "Animals", "For Mia:", "Mrs Hill\n", "WORD")),
        "cat/fire engine\nGrandma - café\nmouse",
        LINES.replace("fire", '"fire'),
        f"Farm\n\n{LINES}",
        f"Mia\n{', '.join(WORDS)}",
        f"Speech sounds, autumn\n\nWord\n{LINES}",
        "\n".join(f"{number}. {word}" for number, word in enumerate(WORDS, 1)),
        "\n".join(f"{number},{word}" for number, word in enumerate(WORDS, 1)),
        "Monday\n" + "\n".join(f"\u2022 {word}" for word in WORDS),
        "sep=;\nOur class;;\n;;\nNotes; Word ;Plural\n" + "\n".join(f'a, b;"{w}";' for w in WORDS),
    ],
)
def test_a_list_gives_one_deck_however_it_was_saved(read, saved):
    cards = read(saved)
    assert [card.word for card in cards] == WORDS
    assert cards == read(LINES)


@pytest.mark.parametrize(
    ("saved", "count"),
    [("car, card, cart\ncat, cap", 5), ("bird\nword\nfern\nworm", 4), ("hut\n\nmop\njug\npin", 4)],
)
def test_a_word_is_not_taken_for_a_header_or_a_title(read, saved, count):
    assert len(read(saved)) == count


def test_a_title_may_repeat_the_name_of_the_file(read):
    assert read(f"Zoo trip\n{LINES}", "zoo_trip.txt") == read(LINES)


def test_letters_and_numbers_are_alike_by_their_sound():
    deck = keep_deck("signs", "s t p m 4 7", [], ENGLISH)
    assert sound_alikes(deck, ENGLISH) == [["T", "P"]]


def test_a_workbook_is_read_past_its_cover(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Class 2"])
    sheet = book.create_sheet()
    for word in ("Word", *WORDS):
        sheet.append([None, word])
    book.save(tmp_path / "list.xlsx")
    assert find_deck(str(tmp_path / "list.xlsx"), ENGLISH).cards == read(LINES)


def test_columns_overrule_what_would_be_guessed(read):
    cactus, biscuit, siobhan, pet, bat = read(
        "Picture,Word,Plural,Other names,Pronunciation,Proper name\n"
        ',cactus,cacti,"prickly, spiky",,\n'
        "dog,biscuit,,,,yes\n"
        ",Siobhán,,,shiv awn,\n"
        "\U0001f439,pet,,,,\n"
        "none,bat\n"
    )
    assert (cactus.plural, cactus.others) == ("cacti", ("prickly", "spiky"))
    assert (biscuit.one, biscuit.picture) == ("Biscuit", "dog")
    assert siobhan.pronounced == "shiv awn" in siobhan.others
    assert (pet.picture, bat.picture) == ("1F439", None)


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (f"{LINES}\n\nCAT", "line 7 of list.txt, cat is the same card as in line 1"),
        (f"{LINES}\nmice", "line 6 of list.txt, mice also names the card mouse in line 5"),
        (f"{LINES}\nStop", "line 6 of list.txt, stop is something that players tell the game"),
        (f"{LINES}\n?!", "line 6 of list.txt there is no word"),
        (f"{LINES}\n{'a' * 41}", "line 6 of list.txt a word is over 40 letters"),
        (
            f"word,picture\n{LINES},gone.jpg",
            "line 6 of list.txt I cannot find the picture gone.jpg",
        ),
        (f"word,proper\n{LINES},maybe", "line 6 of list.txt I do not understand 'maybe'"),
        ("cat\ndog\nhen", "needs 4 cards or more, and this has 3"),
        ("word,plural,picture,gender", "this has 0"),
        ("cat\n" * 101, "at most 100 cards"),
        ("cat\n" * 60_000, "list.txt is over 200 kB"),
        (b"\x89PNG\0\0\x81", "list.txt is not a list"),
        (b"PK\3\4", "list.txt is not a list"),
        ("{\\rtf1 cat}", "list.txt is not a list"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_faulty_list_gets_one_sentence(read, saved, told):
    with pytest.raises(SetupError) as refusal:
        read(saved)
    assert told in str(refusal.value)
    assert ". " not in str(refusal.value)


def test_a_list_from_a_page_cannot_name_a_file_on_this_computer(tmp_path):
    (tmp_path / "private.jpg").write_bytes(b"")
    with pytest.raises(SetupError, match="line 6 I cannot find"):
        keep_deck("mine", f"word,picture\n{LINES},{tmp_path / 'private.jpg'}", [], ENGLISH)
