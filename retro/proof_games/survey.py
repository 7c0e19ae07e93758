"""What an army can still do, worked out once and kept: one army recurs against thousands of others.

Matching lets men pass through each other. So an army that passes it also rehearses: it looks for a way to
reach its part of the diagram alone, in exactly the moves left.
"""

from movegen.kernels.bits import count_bits, first_square, flip, without_first
from movegen.kernels.jit import Words, at, inline, kernel
from retro.proof_games.army import chart_of, colour_of, gait_on, men_of, moves_left
from retro.proof_games.layout import (
    DEMANDS,
    DOOMS,
    GRAVES,
    KING,
    MOVERS,
    PATIENCE,
    PAWN,
    REHEARSAL,
    RULES,
    STAGE,
    STRIKES,
    SURVEY_TABLE,
    SURVEY_WORDS,
    SURVIVORS,
)
from retro.proof_games.matching import match_men
from retro.proof_games.solo import play_solo, solo_targets
from retro.proof_games.table import copy_words, find, store

# A rehearsal that has met so many new armies gives the benefit of the doubt.
_REHEARSAL_LENGTH = 2000


@kernel
def _work_out(memory: Words, table: Words, survey: Words, after: Words) -> bool:
    """Complete the survey, and say whether the army may arrive. `after` is room for the later armies."""
    known = find(table, survey, SURVEY_WORDS)
    if known:
        copy_words(at(table, known), survey, SURVEY_WORDS)
        return survey[MOVERS] != 0
    match_men(memory, survey)
    memory[PATIENCE] -= 1
    chart = chart_of(memory, colour_of(survey))
    arrives = moves_left(survey) == 0 or memory[PATIENCE] < 0
    movers = survey[MOVERS] & men_of(survey)
    while movers and not arrives:
        origin = first_square(movers)
        gait = gait_on(survey, origin)
        targets = solo_targets(chart, survey, gait, origin)
        while targets and not arrives:
            target = first_square(targets)
            promotes = gait == PAWN and target >= 56
            for new_gait in range(0 if promotes else gait, KING if promotes else gait + 1):
                if (
                    play_solo(survey, origin, target, new_gait, after)
                    and count_bits(men_of(after)) >= chart[SURVIVORS]
                    and _work_out(memory, table, after, at(after, SURVEY_WORDS))
                ):
                    arrives = True
                    break
            targets = without_first(targets)
        movers = without_first(movers)
    if not arrives:
        survey[MOVERS] = 0
    store(table, survey, SURVEY_WORDS)
    return survey[MOVERS] != 0


@inline
def may_arrive(memory: Words, shared: Words, survey: Words) -> bool:
    """Complete the survey of an army. False proves that no game takes it to the diagram in time."""
    memory[PATIENCE] = _REHEARSAL_LENGTH if memory[RULES] & REHEARSAL else 0
    return _work_out(memory, at(shared, memory[SURVEY_TABLE]), survey, at(memory, STAGE))


@inline
def may_meet(survey: Words, enemy: Words) -> bool:
    """Whether the enemy can come to take the men that must die, and to feed the pawns that must capture."""
    strikes, graves = flip(enemy[STRIKES]), flip(enemy[GRAVES])
    met = True
    for zone in range(DOOMS, SURVEY_WORDS):
        met &= (survey[zone] == -1) | (survey[zone] & (strikes if zone < DEMANDS else graves) != 0)
    return met
