import pytest

from snc_search.errors import InputError
from snc_search.study.definition.space import load_space


def test_the_papers_space_has_240_cells():
    assert load_space("paper").size == 240


def test_the_default_space_has_9_cells():
    assert load_space("default").size == 9


def test_lists_multiply_and_missing_axes_come_from_the_default(tmp_path):
    path = tmp_path / "space.toml"
    path.write_text('measures = ["CF"]\n[extractors]\ntf = {}\nkpminer = { lasf = [1, 2, 2], n = [3, 5] }')
    space = load_space(path)
    assert space.size == 5 * 1 * 3
    assert str(space.axes["extractor"][1].steps()[0]) == "kpminer(n=3, lasf=1)"


def test_replacing_an_axis_keeps_the_spaces_settings():
    options = load_space("default").with_axis("extractor", "keybert, mderank,keybert").axes["extractor"]
    assert [option.name for option in options] == ["keybert", "mderank"]
    assert "MiniLM" in options[0].choices["model"][0]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"extractors": ["yak"]}, r"Did you mean 'yake'\? Choose from: tf, tfidf"),
        ({"extractor": ["tf"]}, "Did you mean 'extractors'"),
        ({"extractors": {"tf": {"m": 2}}}, "In the extractor tf: Unknown parameter 'm'.* Choose from: n"),
        ({"extractors": {"tf": {"n": 0}}}, "n = 0 is not valid.*>= 1"),
        ({"extractors": {"tf": {"n": "two"}}}, "Expected `int`"),
        ({"extractors": {"tf": {"n": []}}}, "empty list"),
        ({"detectors": []}, "one or more names"),
        ({"require_full": "yes"}, "true or false"),
        ({"extractors": {"tf": {"n": {"low": 3, "high": 1}}}}, "low < high"),
        ({"extractors": {"tf": {"n": {"min": 1, "max": 3}}}}, "Write a range as"),
        ({"detectors": {"leidenalg": {"objective": "best"}}}, "Choose from: cpm, rb"),
        ({"extractors": ["pke:Topicrnk"]}, "Did you mean 'pke:TopicRank'"),
        ("papers", "Did you mean 'paper'"),
    ],
)
def test_a_mistake_is_named_with_the_valid_choices(written, message):
    with pytest.raises(InputError, match=message):
        load_space(written)


def test_a_method_named_twice_is_tried_once():
    assert [each.name for each in load_space("default").with_axis("extractor", "tf,TF").axes["extractor"]] == ["tf"]
    with pytest.raises(InputError, match="extractor TF twice"):
        load_space({"extractors": {"tf": {"n": 1}, "TF": {"n": 2}}})
