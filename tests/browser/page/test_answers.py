"""The query, alpha, the posterior and the working."""

import csv
import os
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from clearbayes.data.tokens import TextOptions, tokens

WORD_COUNTS = {
    "free": ("0.1429", "0.3023"),
    "win": ("0.1143", "0.3721"),
    "meeting": ("0.7143", "0.0930"),
    "offer": ("0.0286", "0.2326"),
}
SPAM_BY_ALPHA = {
    "free free win": [0.9574, 0.9555, 0.9358, 0.7751],
    "free free win offer": [0.9999, 0.9994, 0.9916, 0.8548],
}


def drag(bench, *fractions):
    box = bench.slider.bounding_box()
    mouse, middle = bench.page.mouse, box["y"] + box["height"] / 2
    mouse.move(box["x"] + fractions[0] * box["width"], middle)
    mouse.down()
    for fraction in fractions[1:]:
        mouse.move(box["x"] + fraction * box["width"], middle, steps=8)
    mouse.up()
    bench.ready()


def test_word_counts_gives_the_books_figures(bench):
    bench.example("Word counts")
    bench.tab("Model")
    for word, (ham, spam) in WORD_COUNTS.items():
        expect(bench.view.get_by_role("row", name=f"{ham} {spam}").first).to_contain_text(word)
    for text, expected in SPAM_BY_ALPHA.items():
        bench.text.fill(text)
        for alpha, spam in zip(["0.01", "0.1", "1", "10"], expected, strict=True):
            bench.alpha.fill(alpha)
            assert bench.shares()["spam"] == pytest.approx(spam, abs=5e-5)

    # A count field takes over from the words, and keeps what they counted.
    bench.page.get_by_role("textbox", name="offer", exact=True).fill("0")
    expect(bench.text).to_have_value("")
    assert bench.shares()["spam"] == pytest.approx(0.7751, abs=5e-5)


def test_four_emails_is_a_tie_with_its_working(bench):
    bench.example("Four emails")
    bench.text.fill("free today")
    assert bench.shares() == pytest.approx({"not_spam": 0.5, "spam": 0.5})
    expect(bench.posterior).to_contain_text("A tie")
    expect(bench.view.locator("math", has_text="−5.140")).to_have_count(2)
    script = (
        "(all) => all.map((fraction) => [...fraction.children].map((part) => part.textContent).join('/'))"
    )
    assert {"3/16", "1/16"} <= set(bench.view.locator("mfrac").evaluate_all(script))

    bench.page.get_by_role("radio", name="Decimals").check()
    expect(bench.view).to_contain_text("0.1875")
    bench.view.locator(".maths", has_text="free|spam").get_by_role("button").first.click()
    expect(bench.page.get_by_role("dialog")).to_contain_text("free vacation offer")


def test_banking77_agrees_with_scikit_learn(bench):
    path = Path(os.environ.get("CLEARBAYES_DATA", ""), "banking77_train.csv")
    if not path.exists():
        pytest.skip("CLEARBAYES_DATA does not hold banking77_train.csv")
    message = "My new card still has not arrived, can I track it?"
    bench.page.get_by_label("Open a file").set_input_files(path)
    bench.ready()
    expect(bench.data).to_contain_text("10,003 rows, 77 classes")
    bench.text.press_sequentially(message)
    drag(bench, 0.5, 0.9, 0.3)
    alpha = float(bench.alpha.input_value())
    assert 0 < alpha < 1
    assert len(bench.shares()) == 5
    bench.press("Show all 77 classes")

    with path.open(encoding="utf-8", newline="") as file:
        texts, labels = zip(*list(csv.reader(file))[1:], strict=True)
    counter = CountVectorizer(analyzer=lambda text: tokens(text, TextOptions()))
    oracle = MultinomialNB(alpha=alpha).fit(counter.fit_transform(texts), labels)
    shares = bench.shares()
    expected = oracle.predict_proba(counter.transform([message]))[0]
    np.testing.assert_allclose([shares[name] for name in oracle.classes_], expected, rtol=1e-9)


def test_alpha_and_settings_answer_at_once_and_undo_in_whole_steps(bench):
    opening = bench.shares()
    drag(bench, 0.6, 0.3, 0)
    expect(bench.alpha).to_have_value("0")
    bench.keyboard.press("ArrowRight")
    expect(bench.alpha).to_have_value("0.001")
    bench.keyboard.press("ArrowLeft")
    expect(bench.alpha).to_have_value("0")
    bench.press("Undo")
    assert bench.shares() == opening

    bench.alpha.fill("-1")
    expect(bench.page.get_by_text("Type a number, 0 or more.")).to_be_visible()
    assert bench.shares() == opening

    bench.text.fill("")
    bench.text.press_sequentially("unheard of")
    bench.page.get_by_label("Prior", exact=True).select_option("custom")
    bench.page.get_by_role("spinbutton", name="Weight of spam").fill("3")
    assert bench.shares() == pytest.approx({"ham": 0.25, "spam": 0.75})
    for _ in range(3):
        bench.keyboard.press("ControlOrMeta+Z")
    assert bench.shares() == opening

    bench.press("More…")
    bench.page.get_by_role("textbox", name="Stop words").fill("win free lunch tickets")
    assert bench.shares() == pytest.approx({"ham": 0.5, "spam": 0.5})
    bench.press("Reset every setting")
    bench.keyboard.press("Escape")
    expect(bench.page.get_by_role("button", name="More…")).to_be_focused()

    bench.text.fill("prize club")
    bench.press("Pin")
    bench.text.fill("noon")
    bench.tab("Smoothing")
    expect(bench.view).to_contain_text("prize club")
    expect(bench.page.get_by_role("status").filter(has_text="ham: ")).to_contain_text("noon")


def test_a_table_has_a_field_for_each_column(bench):
    bench.example("PlayTennis")
    assert bench.shares()["no"] == pytest.approx(0.795, abs=5e-4)
    bench.choose("Choices for outlook", "overcast")
    assert bench.shares()["no"] == 0
    expect(bench.posterior).to_contain_text("impossible")
    bench.press("Clear")
    assert bench.shares()["no"] == pytest.approx(5 / 14)
    bench.press("Try row 4")
    expect(bench.page.get_by_role("textbox", name="outlook", exact=True)).to_have_value("rain")

    bench.example("Iris flowers")
    expect(bench.alpha).to_have_count(0)
    field = bench.page.get_by_role("region", name="Query").get_by_role("textbox").first
    field.fill("long")
    expect(field).to_have_accessible_description("“long” is not a number, so it is left out.")


def test_hundreds_of_classes_are_all_within_reach(bench):
    bench.open(
        "many.csv", "text,label\n" + "".join(f"word{n % 300} and {n},c{n % 300}\n" for n in range(1500))
    )
    bench.text.fill("word7")
    assert next(iter(bench.shares())) == "c7"
    bench.press("Show all 300 classes")
    bench.posterior.get_by_role("meter").last.scroll_into_view_if_needed()
    expect(bench.posterior.get_by_role("meter")).to_have_count(300)
    assert sum(bench.shares().values()) == pytest.approx(1)

    bench.tab("Model")
    bench.view.get_by_role("combobox", name="Class").select_option(label="c0")
    expect(bench.view).to_contain_text("the class that you chose")
