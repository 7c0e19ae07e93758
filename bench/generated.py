"""The corpus has no hs#, semi-r# or s=, so compare generated ones with Popeye.

Helpselfmates are compared line for line, and the other two by their keys. The corpus's short selfmates and
reflex mates, less a random man or two, supply the mates. Selfstalemates are scattered around a king that has
no move. Neither program has a say in which positions are used.
"""

import argparse
import itertools
import random
import re
import sys
from collections.abc import Iterator

import chess

from bench import popeye
from bench.common import ONE_THREAD, Row, argument_parser, questions, read_rows, report
from bench.measure import KEYMOVE, measure

_POSITIONS = 100  # of each genre, without --sample
_RIM = list(chess.SquareSet(chess.BB_BACKRANKS | chess.BB_FILE_A | chess.BB_FILE_H))


def thinned(models: list[Row], stipulations: tuple[str, ...], generator: random.Random) -> Iterator[Row]:
    while True:
        board = chess.Board(generator.choice(models)["fen"])
        men = list(chess.SquareSet(board.occupied & ~board.kings))
        for square in generator.sample(men, generator.randint(1, 2)):
            board.remove_piece_at(square)
        stipulation = generator.choice(stipulations)
        board.turn, board.ep_square = not stipulation.endswith(".5"), None
        if not board.was_into_check():
            yield {"fen": board.fen(), "stipulation": stipulation}


def _scatter(board: chess.Board, men: str, generator: random.Random) -> None:
    for man in men:
        barred = board.occupied | (chess.BB_BACKRANKS if man in "Pp" else 0)
        board.set_piece_at(generator.choice(list(~chess.SquareSet(barred))), chess.Piece.from_symbol(man))


def _forces_stalemate(board: chess.Board, plies: int = 2) -> bool:
    if plies == 0:
        return board.is_stalemate()
    outcomes = []
    for move in list(board.legal_moves):
        board.push(move)
        if plies == 1 or board.is_check():
            outcomes.append(_forces_stalemate(board, plies - 1))
        board.pop()
    return any(outcomes) if plies == 2 else bool(outcomes) and all(outcomes)


def selfstalemates(generator: random.Random) -> Iterator[Row]:
    """White's king is shut in and its last man can force its own capture. Then each side moves at random."""
    while True:
        board = chess.Board(None)
        board.set_piece_at(generator.choice(_RIM), chess.Piece.from_symbol("K"))
        _scatter(board, "k" + "".join(generator.choices("qrrbnppp", k=generator.randint(2, 5))), generator)
        for _ in range(20 if board.is_valid() and board.is_stalemate() else 0):
            ending = board.copy()
            _scatter(ending, generator.choice("QQRBN"), generator)
            if ending.is_valid() and _forces_stalemate(ending):
                for colour in (chess.WHITE, chess.BLACK)[: generator.randint(1, 2)]:
                    ending.turn = colour
                    ending.push(generator.choice(list(ending.legal_moves) or [chess.Move.null()]))
                ending.turn, ending.ep_square = chess.WHITE, None
                if ending.is_valid() and any(ending.legal_moves):
                    yield {"fen": ending.fen(), "stipulation": generator.choice(("s=2", "s=3", "s=4"))}
                break


def _answers(row: Row, record: Row, output: str) -> tuple[bool, int]:
    """Whether the two programs agree, and on how many lines or keys."""
    if not row["stipulation"].startswith("hs"):
        (keys,) = popeye.keys(output, [row])
        return record["keys"] == keys, len(keys)
    lines = popeye.lines(output, row)
    return record["solution_count"] == len(lines) and set(record["solutions"]) <= set(lines), len(lines)


def compare(genre: str, positions: Iterator[Row], arguments: argparse.Namespace) -> bool:
    wanted = itertools.islice(positions, arguments.sample or _POSITIONS)
    rows = [{"id": str(number), **row} for number, row in enumerate(wanted)]
    command = [*KEYMOVE, "verify", "-", "--json", "--rights", "fen", "--fresh", *ONE_THREAD]
    same = solved = answers = 0
    for row, record in zip(rows, measure(command, questions(rows)).records(), strict=True):
        agree, count = _answers(row, record, popeye.solve(arguments.popeye, [row], arguments.memory).output)
        if not (agree and record["complete"]):
            print(f"{row['fen']} {row['stipulation']}: Popeye has {count}. {record['summary']}")
        same, solved, answers = same + (agree and record["complete"]), solved + bool(count), answers + count
    found = f"{solved} have solutions, with {answers:,} {'lines' if genre == 'hs#' else 'keys'}"
    return report(f"{genre}: {same} of {len(rows)} positions agree with Popeye; {found}", same == len(rows))


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    stored, generator = read_rows(arguments.corpus / "problems.jsonl"), random.Random(arguments.seed)
    selfmates = [row for row in stored if re.fullmatch("s#[12]", row["stipulation"])]
    reflex_mates = [row for row in stored if re.fullmatch("r#[12]", row["stipulation"])]
    genres = {
        "hs#": thinned(selfmates, ("hs#1.5", "hs#2", "hs#2", "hs#2.5"), generator),
        "semi-r#": thinned(selfmates + reflex_mates, ("semi-r#2", "semi-r#2", "semi-r#3"), generator),
        "s=": selfstalemates(generator),
    }
    outcomes = [compare(genre, positions, arguments) for genre, positions in genres.items()]
    return all(outcomes)


if __name__ == "__main__":
    sys.exit(not main())
