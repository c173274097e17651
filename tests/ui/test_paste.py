import pytest

from corefcore.ui.sieves.paste import as_file


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\nJury convicts driver\n\nA jury convicted him.", "jury-convicts-driver.txt"),
        ("<doc>\n<headline>Dam bursts</headline>\n<p>It rained.", "dam-bursts.txt"),
        ("Rain fell " * 50, "rain-fell-rain-fell-rain-fell-rain.txt"),
        ("../?!", "text.txt"),
    ],
)
def test_pasted_text_is_named_by_its_first_line(text, name):
    assert as_file(text) == {name: text.encode()}
