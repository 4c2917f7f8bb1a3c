"""The data panel and the posterior, through the page's own requests."""

import random

import pytest

from clearbayes.app import workbench

MIXED = {"note": "text", "colour": "category", "size": "number"}
VIEWS = {
    "working.view": {"exact": True},
    "model.view": {"column": None, "class_index": None},
    "smoothing.view": {},
    "code.source": {},
}


@pytest.mark.parametrize(
    ("alpha", "plain", "with_offer"),
    [(0.01, 0.9574, 0.9999), (0.1, 0.9555, 0.9994), (1, 0.9358, 0.9916), (10, 0.7751, 0.8548)],
)
def test_words_typed_at_a_count_matrix_are_counted(example, alpha, plain, with_offer):
    page = example("word_counts").set(alpha=alpha)
    assert page.query(words="free free win").posterior()["spam"] == pytest.approx(plain, abs=5e-5)
    assert page.query(words="Free, free WIN offer").posterior()["spam"] == pytest.approx(with_offer, abs=5e-5)


def test_any_run_of_edits_gives_the_answer_of_a_fresh_start(table):
    rng, kinds = random.Random(0), MIXED | {"weight": "number"}

    def row():
        note = " ".join(rng.choices("abcdefgh", k=rng.randrange(4)))
        return [
            note,
            rng.choice(["red", "blue", ""]),
            rng.choice(["1", "2,5", "7", "x", ""]),
            rng.choice(["1,200", "4,5", "y", "3"]),
            rng.choice("ppqqr "),
        ]

    rows = [row() for _ in range(12)]
    page = table(kinds, rows).query("a b h", "red", "3", "2,100")
    for _ in range(120):
        start, remove = rng.randrange(len(rows)), rng.randrange(2)
        added = [row() for _ in range(rng.randrange(len(rows) < 8, 3 if len(rows) < 15 else 1))]
        if remove and rng.random() < 0.5:
            column = rng.randrange(5)
            added = [[*rows[start][:column], row()[column], *rows[start][column + 1 :]]]
        rows[start : start + remove] = added
        page.splice(start, remove, added)
        settings = {"event_model": rng.choice(["multinomial", "bernoulli"]), "min_count": rng.choice([1, 2])}
        fresh = table(kinds, rows).query("a b h", "red", "3", "2,100").set(**settings)
        assert page.set(**settings).posterior() == pytest.approx(fresh.posterior(), abs=1e-12)
        assert page.ask("data.describe") == fresh.ask("data.describe")


def test_alpha_reads_nothing_again_and_an_edit_reads_only_its_row(example, monkeypatch):
    from clearbayes.columns import text as bags

    page, read, count_texts = example("spam_filter"), [], bags.count_texts
    page.query("win").posterior()
    monkeypatch.setattr(
        bags, "count_texts", lambda texts, *a, **k: read.extend(texts) or count_texts(texts, *a, **k)
    )
    page.set(alpha=0.3).posterior()
    page.splice(2, 1, [["a new message", "spam"]])
    page.posterior()
    assert set(read) == {"win", "a new message"}


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([], "Add a few rows"),
        ([["hello", "", "", ""]], "No row has a label"),
        ([["hello", "", "", "a"]], "only one class"),
        ([["", "", "", "a"], ["", "", "", "b"]], "No evidence"),
    ],
)
def test_a_half_finished_table_gets_a_line_and_every_view_still_answers(table, rows, line):
    page = table(MIXED, rows).query("hello", "red", "3")
    assert line in page.verdict()
    for distribution in ("gaussian", "binned", "kernel", "poisson"):
        for op, args in VIEWS.items():
            assert page.distribute(distribution).read(op, **args)


def test_a_table_with_only_its_label_asks_for_a_column(table):
    page = table({}, [["a"], ["b"]])
    assert "Add a column" in page.verdict()
    for op, args in VIEWS.items():
        assert "Add a column" in page.read(op, **args)


def test_bad_cells_are_named_at_their_place_and_left_out(table):
    rows = [["1", "a"], ["3", "a"], ["tall", "a"], ["7", "b"], ["9", "b"], ["5", ""]]
    page = table({"size": "number"}, rows).query("4")
    problems = page.ask("data.describe")["problems"]
    assert [(p["row"], p["column"]) for p in problems] == [(2, 0), (5, 1)]
    assert "“tall” is not a number" in problems[0]["text"]
    rows[2][0] = ""
    assert page.posterior() == table({"size": "number"}, rows).query("4").posterior()
    assert page.query("big").ask("posterior.answer")["problems"][0]["column"] == 0


def test_columns_with_one_name_both_count(table):
    page = table([("x", "category"), ("x", "category")], [["u", "v", "a"], ["w", "z", "b"]]).query("u", "v")
    assert page.posterior()["a"] == pytest.approx(0.8)
    assert "Another column has this name" in page.read("data.describe")


def test_free_text_chosen_as_the_label_is_pointed_out(table):
    page = table({"m": "text"}, [["a", f"please look at ticket {i}"] for i in range(60)])
    assert "is free text" in page.read("data.describe")


def test_labels_that_differ_by_case_are_one_class_and_the_page_says_so(table):
    page = table({"m": "text"}, [["a", "spam"], ["b", "Spam "], ["c", "spam"], ["d", "ham"]])
    assert page.posterior() == {"ham": 0.25, "spam": pytest.approx(0.75)}
    assert "“Spam” and “spam” count as one class" in page.read("data.describe")
    page = table({"m": "text"}, [["a", label] for label in "xXyYzZ"])
    assert "So do the spellings of 2 other classes" in page.read("data.describe")


def test_the_prior_is_learned_uniform_or_set_by_hand(example):
    page = example("play_tennis").query()
    assert page.posterior()["no"] == pytest.approx(5 / 14)
    assert page.set(prior="uniform").posterior()["no"] == pytest.approx(0.5)
    assert page.set(prior="custom", class_prior=[["no", 9], ["yes", 1]]).posterior()["no"] == pytest.approx(
        0.9
    )
    assert "Every prior is 0" in page.set(class_prior=[["no", 0], ["yes", 0]]).verdict()
    assert "Every prior is 0" in page.read("data.describe")


def test_too_many_classes_or_counts_are_refused_in_words(table, monkeypatch):
    page = table({"m": "text"}, [["hi", f"class {i}"] for i in range(1001)])
    assert "1,001 different values" in page.verdict()
    monkeypatch.setattr(workbench, "MOST_COUNTS", 5)
    assert "more than the page can hold" in table({"m": "text"}, [["a b", "x"], ["c", "y"]]).verdict()


def test_controls_appear_only_where_they_apply(example):
    def beside_alpha(name):
        described = example(name).ask("data.describe")
        return described["uses_alpha"], [c["key"] for c in described["controls"] if not c["group"]]

    assert beside_alpha("spam_filter") == (True, ["event_model", "prior"])
    assert beside_alpha("play_tennis") == (True, ["prior"])
    assert beside_alpha("iris") == (False, ["prior", "var_smoothing"])


def test_verdicts(example):
    emails = example("four_emails")
    assert emails.query("free today").verdict().startswith("A tie between not_spam and spam")
    assert emails.query("zebra").set(unknown_words="drop").verdict().startswith("No evidence")
    assert (
        emails.query("free money today").verdict() == "“free” and “money” point to spam, outweighing “today”."
    )
    assert emails.set(alpha=0).verdict().startswith("Every class is impossible")
    answer = emails.query("free").ask("posterior.answer")
    assert [share["text"] for share in answer["shares"]] == ["impossible", "100%"]
    assert "not_spam is impossible: none of its rows has “free”" in emails.read("posterior.answer")
    sure = emails.set(alpha=1).query("free " * 2000).ask("posterior.answer")
    assert [share["text"] for share in sure["shares"]] == ["<0.01%", ">99.99%"]
    assert example("china").verdict().startswith("The prior decides for china")


def test_words_are_tinted_by_the_class_that_they_favour(example):
    page = example("four_emails").set(unknown_words="drop").query("FREE, today zebra")
    (tinted,) = page.ask("posterior.answer")["tinted"]
    spans = [(s["text"], s.get("class_index", s.get("style"))) for s in tinted["line"] if isinstance(s, dict)]
    assert spans == [("FREE", 1), ("today", 0), ("zebra", "struck")]


def test_among_many_classes_a_word_takes_the_colour_of_a_class_on_view(table):
    rows = [["card card lost", "a"], ["lost", "b"], *([f"lost other{i}", f"c{i}"] for i in range(7))]
    page = table({"m": "text"}, [*rows, ["card " * 30, "z"]]).query("card" + " lost" * 9)
    answer = page.ask("posterior.answer")
    assert answer["shares"][-1]["name"] == "z"
    assert answer["tinted"][0]["line"][0]["hint"].startswith("favours a ")


def test_a_letter_whose_runs_rule_out_every_class_favours_none(example):
    (tinted,) = example("languages").set(alpha=0).ask("posterior.answer")["tinted"]
    assert "favours no one class" in [span["hint"] for span in tinted["line"] if isinstance(span, dict)]
