import pytest

from clearbayes.teach.gallery import catalogue


@pytest.fixture
def top(ask, plain):
    return lambda document: plain(ask(document, "working.view", exact=True)[0]).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("id", "figure", "remark"),
    [
        ("play_tennis", "the book: posterior(no) = 0.795 (exact: 0.79542)", "They agree once rounded."),
        ("film_reviews", "score(pos) = 3.2 × 10⁻⁵ (exact: 3.28 × 10⁻⁵)", "cut off rather than rounded"),
        (
            "weather",
            "a secondary source: posterior(yes) = 0.209 (exact: 0.2079)",
            "scores rounded to 6 decimal",
        ),
        (
            "person",
            "score(male) = 6.1984 × 10⁻⁹ (exact: 6.197072 × 10⁻⁹)",
            "variances and factors rounded to 5",
        ),
    ],
)
def test_the_printed_figure_stands_beside_the_exact_one(example, top, id, figure, remark):
    text = top(example(id))
    assert figure in text and remark in text


def test_every_cited_figure_is_accounted_for(example, top):
    cited = [document for entry in catalogue() if (document := example(entry["id"]))["citation"]]
    assert len(cited) >= 10
    for document in cited:
        text = top(document)
        assert text.count("(exact: ") == len(document["citation"]["figures"]) and "slip in print" not in text


def test_a_misprint_is_called_one_and_nonsense_is_skipped(example, top):
    document = example("play_tennis")
    figures = document["citation"]["figures"]
    figures[0]["figure"], figures[1]["figure"], figures[2]["label"] = "0.759", "<b>", "nobody"
    text = top(document)
    assert text.count("(exact: ") == 1 and "gives 0.759, so there may be a slip in print" in text


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: d["rows"][0].__setitem__(0, "rainy"),
        lambda d: d["rows"].pop(),
        lambda d: d["rows"].append(d["rows"][0]),
        lambda d: d["columns"][0].update(kind="ignore"),
        lambda d: d["columns"][1].update(distribution="kernel"),
        lambda d: d.update(label=3),
        lambda d: d["settings"].update(ddof=0),
        lambda d: d["query"]["cells"].__setitem__(1, "67"),
    ],
)
def test_nothing_is_cited_for_an_edited_example(example, top, edit):
    document = example("weather")
    assert "Printed in" in top(document)
    edit(document)
    assert "Printed in" not in top(document)
