import pytest

from movegen.errors import InputError
from problems.intention import parse_solutions, read_intentions


def texts(intention):
    return [" ".join(move.text if move else "--" for move in line) for line in intention.lines]


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("2", (2, ())),
        ("3 solutions", (3, ())),
        ("2.1.1.1", (2, (2, 1, 1, 1))),
        ("2.1;2.1", (4, (2, 1, 2, 1))),
        ("4.1...", (4, (4, 1))),
        ("0.2.1.1", (2, (2, 1, 1))),
    ],
)
def test_numbers_and_shapes(text, declared):
    assert parse_solutions(text) == declared


@pytest.mark.parametrize("text", ["0", "-1", "two", "2.0.1", "2..1", ""])
def test_what_is_no_number_of_solutions(text):
    with pytest.raises(InputError, match="not a number of solutions"):
        parse_solutions(text)


def test_a_line_as_a_magazine_prints_it():
    lines = ["1.Qh7! (2.Qb1#) 1…Se4 2.e8(Q)#", "1. Ra6 zz 1... exd6 e.p. 2. 0-0", "1.Qh7 threat: 2.Qb1"]
    assert texts(read_intentions({"line": lines}, ["a"])["a"]) == [
        "Qh7! Se4 e8(Q)#",
        "Qh7! -- Qb1#",
        "Ra6 exd6e.p. 0-0",
        "Qh7 -- Qb1",
    ]


@pytest.mark.parametrize(
    ("key", "shares"),
    [
        ("Ka1", {"a": ["Ka1"]}),
        (["Ka1", "Kb1"], {"a": ["Ka1"], "b": ["Kb1"]}),
        (["b) Kb1", "Ka1, Ka2"], {"a": ["Ka1", "Ka2"], "b": ["Kb1"]}),
        ({"b": ["Kb1", "Kb2"]}, {"b": ["Kb1", "Kb2"]}),
    ],
)
def test_keys_are_shared_out_among_twins(key, shares):
    intentions = read_intentions({"key": key}, ["a", "b"])
    assert {label: texts(intention) for label, intention in intentions.items()} == shares


def test_a_number_holds_for_every_twin_that_has_none_of_its_own():
    intentions = read_intentions({"solutions": [2, "b duplex) 3"]}, ["a", "a duplex", "b", "b duplex"])
    assert [intention.count for intention in intentions.values()] == [2, 2, 2, 3]


@pytest.mark.parametrize(
    ("intended", "reason"),
    [
        ("Ra6", "must be an object"),
        ({"keys": "Ra6"}, "has 'keys'"),
        ({"key": 7}, "must be a string"),
        ({"solutions": True}, "must be a string"),
        ({"solutions": ["2", "3"]}, "both '2' and '3'"),
        ({"key": "Ra6 bxa6"}, "more than one move"),
        ({"key": ""}, "holds no move"),
        ({"key": "c) Ra6"}, "no such twin"),
        ({"line": "Ra6 Lc7"}, "'L' is none of the letters"),
    ],
)
def test_a_faulty_intention_is_refused(intended, reason):
    with pytest.raises(InputError, match=reason):
        read_intentions(intended, ["a"])
