"""Put the state of an inquiry into a report."""

from dataclasses import replace

from movegen.fen import CORNERS
from movegen.kernels.watch import Stopped
from movegen.position import COLOUR_NAMES, COLOURS, WHITE, opponent
from movegen.squares import SQUARE_NAMES, Square
from retro.barred import bars
from retro.promoted import promoted_men
from retro.prover import Proof
from retro.report import Case, Finding, Game, Legality, RetroReport, Standing, castling_names
from retro.rights import Inquiry, Rights, flags_of


def report_on(inquiry: Inquiry, other: Inquiry | None = None) -> RetroReport:
    """`other` is the inquiry into the same men with the other side to move."""
    position, parts = inquiry.position, inquiry.parts()
    verdicts = {position.turn: legality(inquiry), opponent(position.turn): legality(other)}
    squares = {part.square for part in parts}
    square = squares.pop() if len(squares) == 1 else None
    kept = frozenset().union(*(part.kept for part in parts)) if parts else position.castling
    shown = flags_of(position.shown_castlings())
    return RetroReport(
        position=replace(position, castling=kept, en_passant=square),
        turns={colour: verdicts[colour] for colour in COLOURS},
        castling={flag: _standing(inquiry, CORNERS[flag]) for flag in shown},
        exclusive=tuple(flags_of(rooks) for rooks in inquiry.impossible_sets() if len(rooks) > 1),
        en_passant=None if square is None or inquiry.stated_square is not None else SQUARE_NAMES[square],
        cases=tuple(map(case_of, parts)),
        findings=(findings(other) if other and not other.parts() else ()) + findings(inquiry),
        games=_games(inquiry),
        other_turn_game=next(iter(_games(other)), None) if other else None,
        barred={flag: tuple(causes) for flag in shown if (causes := bars(position, CORNERS[flag]))},
        promoted=tuple(promoted_men(position)),
    )


def legality(inquiry: Inquiry | None) -> Legality:
    if inquiry is None:
        return "unknown"
    return "legal" if inquiry.games else "unknown" if inquiry.parts() else "illegal"


def case_of(rights: Rights) -> Case:
    return Case(flags_of(rights.kept) or "-", None if rights.square is None else SQUARE_NAMES[rights.square])


def findings(inquiry: Inquiry) -> tuple[Finding, ...]:
    return tuple(
        Finding(_claim(inquiry, rights), steps_of(proof)) for rights, proof in inquiry.needed_proofs().items()
    )


def steps_of(proof: Proof) -> tuple[str, ...]:
    try:
        return proof.sentences
    except Stopped:
        return ("A proof was found, but the analysis was stopped before it was written out.",)


def double_step(square: Square) -> str:
    """The move that allows a capture on this square, such as "g7-g5"."""
    forward = 8 if square < 32 else -8
    return f"{SQUARE_NAMES[square - forward]}-{SQUARE_NAMES[square + forward]}"


def _standing(inquiry: Inquiry, rook: Square) -> Standing:
    """An illegal diagram refutes every right for no reason of its own, so none is called lost."""
    if inquiry.is_witnessed(Rights(frozenset([rook]))):
        return "possible"
    return "lost" if frozenset([rook]) in inquiry.impossible_sets() else "assumed"


def _games(inquiry: Inquiry) -> tuple[Game, ...]:
    """One game that keeps several rights stands for those that keep fewer."""
    held = inquiry.games
    best = [rights for rights in held if not any(other.includes(rights) for other in held if other != rights)]
    return tuple(Game(flags_of(rights.kept) or "-", held[rights]) for rights in best)


def _claim(inquiry: Inquiry, rights: Rights) -> str:
    names, count = castling_names(flags_of(rights.kept)), len(rights.kept)
    if rights.en_passant == "any":
        if not count:
            return f"No game reaches the diagram with {COLOUR_NAMES[inquiry.position.turn]} to move."
        return (
            f"{names} is lost." if count == 1 else f"{names} cannot {'both' if count == 2 else 'all'} hold."
        )
    mover = "Black" if inquiry.position.turn == WHITE else "White"
    steps = " or ".join(map(double_step, inquiry.squares))
    move = f"last move was {steps if rights.square is None else f'not {double_step(rights.square)}'}."
    return (
        f"If {names} {'holds' if count == 1 else 'hold'}, {mover}'s {move}" if count else f"{mover}'s {move}"
    )
