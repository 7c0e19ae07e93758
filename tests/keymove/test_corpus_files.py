"""Files as their authors saved them."""

from collections import Counter

import pytest

from tests.keymove.running import keymove, records


@pytest.mark.slow
def test_every_entry_is_solved_or_refused_for_a_true_reason(corpus):
    found = records(
        keymove("verify", corpus / "files", "--json", "--rights", "fen", "--time-limit", 0.5).stdout
    )
    for file in (corpus / "files").glob("*.olv"):
        entries = {record["file_line"] for record in found if record["file"] == str(file)}
        assert len(entries) == file.read_bytes().count(b"algebraic")
    verdicts = Counter(record["verdict"] for record in found)
    assert verdicts["error"] == 1  # the played game, which sets no problem
    for record in found:
        if record["verdict"] == "unsupported":
            assert any(word in record["summary"] for word in ("condition", "fairy", "stipulation", "study"))
