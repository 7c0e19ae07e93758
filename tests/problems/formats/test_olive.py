import pytest

from movegen.errors import UnsupportedError
from movegen.fen import format_board

MEN = "algebraic:\n  white: [Kc8, Ra1, Pb6]\n  black: [Ka8, Bb8, Pa7, Pb7]\n"
TWOMOVER = f"---\n{MEN}stipulation: '#2'\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [("#2", "#2"), ("=", "="), ("!!python/unicode 'h#2.5'", "h#2.5"), ("ser–h#3", "ser-h#3")],
)
def test_stipulations_that_yaml_would_mangle(read, written, meant):
    (entry,) = read(f"{MEN}stipulation: {written}\n")
    assert format_board(entry.problem().position.board) == "kbK5/pp6/1P6/8/8/8/8/R7"
    assert str(entry.problem().stipulation) == meant


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_credits_and_unknown_keys(read, encoding):
    text = f"{TWOMOVER}authors: [Куббель]\nsource: {{name: Ab, date: {{year: 1928}}}}\nkeywords: [Pin]\n"
    (entry,) = read(text.replace("\n", "\r\n").encode(encoding))
    assert (entry.problem().author, entry.problem().source) == ("Куббель", "Ab, 1928")
    assert entry.fields["keywords"] == ["Pin"]


def test_twins_and_a_shape_of_solutions(read):
    (entry,) = read(f"{TWOMOVER}intended-solutions: 2.10\ntwins:\n  a: Move a1 a2\n  b: Stipulation #3\n")
    forms = [(form.twin, str(form.stipulation), form.intention.shape) for form in entry.forms()]
    assert forms == [("a", "#2", (2, 10)), ("b", "#3", (2, 10))]


@pytest.mark.parametrize(
    ("solution", "intended"),
    [
        (r"1.Ra2? but 1...Bc7!\n1.Ra1-a6 ! zugzwang.", {"key": "Ra1-a6"}),
        (r"1.Ra5!? {\n1.Ra3!}\n1. Ra6!!", {"key": "Ra6"}),
        (r"1.Ra6!\n1.Ra5!", None),
        ("1.Ta6!", None),
    ],
)
def test_a_single_marked_key_is_the_intention(read, solution, intended):
    (entry,) = read(f'{TWOMOVER}solution: "{solution}"\n')
    assert entry.fields.get("intended") == intended


@pytest.mark.parametrize(
    ("text", "name"),
    [(f"{TWOMOVER}options: [SetPlay, Circe]", "'Circe'"), (TWOMOVER.replace("Ra1", "Na1"), "nightrider")],
)
def test_fairy_chess_is_refused_by_name(read, text, name):
    (entry,) = read(text)
    assert isinstance(entry.error, UnsupportedError)
    assert name in str(entry.error)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("x: " + "[" * 30 + "]" * 30, "nested"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "aliases"),
        ("x: &x [*x]", "stands for nothing"),
        (MEN, "given twice"),
        ("x: y: z", "line 6 is not YAML"),
    ],
    ids=range(5),
)
def test_a_bad_document_does_not_spoil_the_next(read, fault, reason):
    bad, good = read(f"{TWOMOVER}{fault}\n{TWOMOVER}---\n")
    assert reason in str(bad.error)
    assert good.error is None
