"""Models in the PRISM language."""

from pathlib import Path

import pytest

import bellvec

COURIER = Path(__file__).parents[2] / "examples" / "courier.prism"


def test_a_property_has_a_value_and_a_table_by_variables():
    result = bellvec.solve(COURIER, const={"N": 2}, property='Rmin=? [ F "delivered" ]')
    assert result.value == pytest.approx(5)
    frame = result.to_frame()
    assert list(frame.columns) == ["place", "flat", "action", "value"]
    assert frame.query("place == 1 and flat == 'true'").action.tolist() == ["walk"]


def test_a_file_of_properties_gives_a_list():
    result = bellvec.solve(COURIER, const={"N": 2, "deadline": 4}, properties=str(COURIER.with_suffix(".props")))
    assert [each["value"] for each in result.properties] == pytest.approx([5, 0.8, 0.8, 1])
    assert result.properties[-1]["holds"] is True


@pytest.mark.parametrize("question", [{"property": "Pmax=? [ F flat ]"}, {"properties": COURIER.with_suffix(".props")}])
def test_a_property_refuses_a_keyword_that_it_does_not_take(question):
    with pytest.raises(ValueError, match="--checkpoint-every does not work with a property"):
        bellvec.solve(COURIER, const={"N": 2}, checkpoint_every=5, **question)


def test_a_held_model_takes_the_ordinary_keywords():
    model = bellvec.Model(COURIER, const={"N": 2})
    result = bellvec.solve(model, total=True, until="delivered", minimize=True)
    assert bellvec.evaluate(model, result, total=True, until="delivered", minimize=True).value == pytest.approx(5)
    with pytest.raises(ValueError, match="already built"):
        bellvec.solve(model, property='Rmin=? [ F "delivered" ]')
