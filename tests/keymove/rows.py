"""Entries for collections."""

import json

SOUND = {"id": "morphy", "fen": "kbK5/pp6/1P6/8/8/8/8/R7", "stipulation": "#2"}
COOKED = {"id": "rooks", "fen": "7k/8/6K1/8/8/8/8/RR6 w - -", "stipulation": "#1"}
ENDLESS = {"id": "endless", "fen": "start", "stipulation": "#30"}
BROKEN = {"id": 7, "fen": "8/8/8/8/8/8/8/K7", "stipulation": "#2"}
HOSTILE = SOUND | {
    "id": '=HYPERLINK("x")',
    "author": "<img src=x onerror=alert(1)></script>",
    "source": "\\input{x} & 100% \x1b[2J Шахматы",
}
VARIED = (
    SOUND,
    COOKED,
    {"id": "castling", "fen": "8/8/8/8/8/8/7R/k3K2R w K -", "stipulation": "#1"},
    {"id": "960", "fen": "8/8/8/8/8/8/7R/k3KR2 w F -", "stipulation": "#2", "variant": "chess960"},
    {"id": "langstaff", "fen": "4k2r/8/5B1P/3R1KpP/8/8/8/8", "stipulation": "#2"},
    {"id": "loyd", "fen": "r3k3/p1p5/Q3K3/8/8/8/8/8", "stipulation": "#2"},
    {"id": "self", "fen": "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b", "stipulation": "s#2"},
    {"id": "help", "fen": "7k/8/5K2/8/8/8/8/6R1", "stipulation": "h#2*"},
    {"id": "series", "fen": "7k/8/6K1/8/8/8/5P2/8", "stipulation": "ser-#5"},
    {"id": "game", "fen": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR", "stipulation": "pg1"},
)


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)
