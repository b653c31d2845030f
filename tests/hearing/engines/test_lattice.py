import math

import pytest

from cqd.hearing.engines.sphinx.language_model import LOG_STEP
from cqd.hearing.engines.sphinx.lattice import LANGUAGE_WEIGHT, Lattice

# "ten" or "tan", perhaps a pause, and "past" in either of two pronunciations.
TEXT = """# -logbase 1.000100e+00
Frames 90
#
Nodes 7 (NODEID WORD STARTFRAME FIRST-ENDFRAME LAST-ENDFRAME)
0 </s> 80 89 89 ; 0
1 past 50 79 79 ; 0
2 past(2) 50 79 79 ; 0
3 <sil> 40 49 49 ; 0
4 ten 10 39 49 ; 0
5 tan 10 39 49 ; 0
6 <s> 0 9 9 ; 0
#
Initial 6
Final 0
#
BestSegAscr 0 (NODEID ENDFRAME ASCORE)
#
Edges (FROM-NODEID TO-NODEID ASCORE)
1 0 -50000
2 0 -20000
3 1 -1000
3 2 -1000
4 3 -90000
5 3 -10000
5 1 -70000
6 4 -100
6 5 -100
End
"""


class TenPast:
    def step(self, word, history):
        return math.log(0.5 if (word, history) == ("past", ("ten", "<s>")) else 0.01)


def test_each_sentence_gets_its_best_path_and_a_pause_keeps_the_history():
    def sound(score):
        return score * LOG_STEP / LANGUAGE_WEIGHT

    assert Lattice.parse(TEXT).sentences(TenPast()) == {
        ("ten", "past"): pytest.approx(sound(-111_100) + math.log(0.01 * 0.5 * 0.01)),
        ("tan", "past"): pytest.approx(sound(-31_100) + math.log(0.01**3)),
    }


@pytest.mark.parametrize("length", [0, 100, len(TEXT) - 9])
def test_a_lattice_that_is_cut_short_is_refused(length):
    with pytest.raises(ValueError, match="cut short"):
        Lattice.parse(TEXT[:length])
