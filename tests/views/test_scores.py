from corefcore.scoring import Ratio, Scores
from corefcore.views.scores import score_cells


def test_a_score_is_rounded_once():
    scores = Scores(span=Ratio.of(30, 59, 59, "mentions"))  # 50.847
    assert score_cells(scores)[-1].text == "50.8"
