import doctest
from pathlib import Path

import gofish_voice

API_PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_documented_examples_run():
    text = API_PAGE.read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.attempted
    assert not result.failed


def test_every_public_name_is_documented():
    text = API_PAGE.read_text(encoding="utf-8")
    assert [name for name in gofish_voice.__all__ if f"`{name}" not in text] == []
