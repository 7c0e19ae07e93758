import io

import chess
import chess.pgn
import pytest

from movegen.errors import InputError
from retro.witness.pgn import game_pgn
from retro.witness.replay import answers, forfeit_rights
from tests.retro.witness.positions import CORNERS, ask, played

GAME = ("e2e4", "a7a6", "e4e5", "d7d5")
BOARD = played(GAME).board_fen()


def test_a_game_answers_what_it_reaches():
    assert answers(GAME, ask(BOARD))
    assert answers(GAME, ask(BOARD, kept="KQkq", en_passant="d6"))


@pytest.mark.parametrize(
    "question",
    [
        ask(chess.STARTING_BOARD_FEN),
        ask(BOARD, "b"),
        ask(BOARD, lost="q"),
        ask(BOARD, en_passant="none"),
        ask(BOARD, en_passant="a6"),
    ],
)
def test_a_game_answers_nothing_else(question):
    assert not answers(GAME, question)


def test_an_illegal_game_answers_nothing():
    assert not answers(("e2e5", "a7a6", "g1f3", "d7d6", "f3g1", "d6d5"), ask(BOARD))


@pytest.mark.parametrize("flag", CORNERS)
def test_one_right_is_given_up_and_the_others_stay(flag):
    game = forfeit_rights(GAME, frozenset({CORNERS[flag]}))
    assert answers(game, ask(BOARD, kept="KQkq".replace(flag, ""), lost=flag))
    assert not answers(game, ask(BOARD, kept=flag))
    assert forfeit_rights(game, frozenset({CORNERS[flag]})) == game


@pytest.mark.parametrize("moves", [(), GAME, (*GAME, "e5d6", "a6a5", "d6c7", "a5a4", "c7b8n")])
def test_pgn_reads_back_as_the_same_game(moves):
    game = chess.pgn.read_game(io.StringIO(game_pgn(moves, event="White may\ncastle")))
    assert tuple(move.uci() for move in game.mainline_moves()) == moves
    assert game.headers["Event"] == "White may castle"


def test_quotes_in_the_event_do_not_break_the_header():
    assert "[Event \"The 'Indian'\"]" in game_pgn(GAME, event='The "Indian"')


@pytest.mark.parametrize("move", ["e2e5", "castles"])
def test_pgn_refuses_what_is_no_game(move):
    with pytest.raises(InputError, match="not a legal game"):
        game_pgn([move])
