from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from clearbayes.data.tokens import TextOptions, pieces, tokens
from clearbayes.data.vocabulary import Vocabulary
from clearbayes.fast import count_texts as counting
from clearbayes.fast.count_texts import count_texts
from clearbayes.fast.tokens import stream

TRICKY = (
    "aB_1 .'\n\0éßİΣﬁ½…™´=\u0301\u0338\u0345\xad\u200d\ufe0f東京かｶﾞ㈱Ａน้ำ\u1100\u1161\u11a8가दा👍🏽❤🇬🇧\ud800"
)
WORDS = st.lists(st.sampled_from(["a", "C_", " ", ", ", "abcdefgh", "abcdefgé", "x" * 24])).map("".join)
TEXTS = st.text(st.sampled_from(TRICKY), max_size=12) | st.text(max_size=12) | WORDS
OPTIONS = st.builds(
    TextOptions,
    st.sampled_from(["default", "default", "sklearn", "spaces"]),
    st.sampled_from(["words", "word_pairs", "characters"]),
    st.sampled_from([frozenset(), frozenset({"A", "東京"})]),
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("दिल मिला", ["दिल", "मिला"]),
        ("免费大奖", ["免费", "费大", "大奖"]),
        ("猫 iPhoneを買う", ["猫", "iphone", "を買", "買う"]),
        ("ที่นี่ดี", ["ที่นี่", "นี่ดี"]),
        ("👍 A👎👎", ["👍", "a", "👎", "👎"]),
        ("👍🏽🇬🇧🇫🇷❤\ufe0f👩\u200d💻", ["👍🏽", "🇬🇧", "🇫🇷", "❤", "👩\u200d💻"]),
        ("constructor __proto__", ["constructor", "__proto__"]),
        ("PRIZE! Cafe\u0301 STRAẞE ＦＲＥＥ soft\xadware", ["prize", "café", "strasse", "free", "software"]),
        ("", []),
    ],
)
def test_default_words(text, expected):
    assert tokens(text, TextOptions()) == expected


@given(TEXTS)
def test_agrees_with_scikit_learn(text):
    assert tokens(text, TextOptions("sklearn")) == CountVectorizer().build_analyzer()(text)
    grams = CountVectorizer(analyzer="char_wb", ngram_range=(2, 5)).build_analyzer()
    assert tokens(text, TextOptions("sklearn", "characters")) == grams(text)


@settings(max_examples=500, deadline=None)
@example(["\u0345\u0e49"], TextOptions())
@given(st.lists(TEXTS, max_size=5), OPTIONS)
def test_a_batch_gives_each_text_its_own_tokens(texts, options):
    terms, codes, bounds = stream(texts, options)
    found = [[terms[code] for code in codes[bounds[i] : bounds[i + 1]]] for i in range(len(texts))]
    assert found == [tokens(text, options) for text in texts]


@settings(max_examples=300, deadline=None)
@given(TEXTS, OPTIONS)
def test_pieces_join_back_and_hold_every_token(text, options):
    cut = pieces(text, options)
    assert "".join(piece for piece, _ in cut) == text
    assert {token for _, covering in cut for token in covering} == set(tokens(text, options))


@pytest.mark.parametrize("text", ["It’s £5, CAFÉ!", "e\u0301 #\ufe0f\u20e3 ﬁn", "a東京都b\ud800c\u00a0½"])
def test_a_batch_that_is_nearly_all_ascii(text):
    texts = ["Plain words. " * 5000, text, "", text]
    terms, codes, bounds = stream(texts, TextOptions())
    for i, each in enumerate(texts):
        assert [terms[code] for code in codes[bounds[i] : bounds[i + 1]]] == tokens(each, TextOptions())


def test_pieces_follow_the_original_spelling():
    assert pieces("Straße ﬁn 東京都", TextOptions()) == [
        ("Straße", ["strasse"]),
        (" ", []),
        ("ﬁn", ["fin"]),
        (" ", []),
        ("東", ["東京"]),
        ("京", ["東京", "京都"]),
        ("都", ["京都"]),
    ]


@settings(deadline=None)
@given(st.lists(TEXTS, max_size=8), st.lists(TEXTS, max_size=8), OPTIONS, st.sampled_from([0, 10**6]))
def test_counts_and_order_do_not_depend_on_the_path(training, later, options, few):
    vocabulary = Vocabulary()
    seen = list(dict.fromkeys(token for text in training for token in tokens(text, options)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "FEW_CHARACTERS", few + 1)
        patch.setattr(counting, "BLOCK_CHARACTERS", 24)
        for texts, grow in (training, True), (later, False):
            counts = count_texts(texts, vocabulary, options, grow)
            assert vocabulary.terms == seen
            assert counts.shape == (len(texts), len(seen))
            for i, text in enumerate(texts):
                row = counts.between(i, i + 1)
                assert np.all(np.diff(row.indices) > 0)
                expected = Counter(token for token in tokens(text, options) if token in seen)
                assert {seen[j]: n for j, n in zip(row.indices, row.data, strict=True)} == expected


def test_a_copied_vocabulary_grows_alone():
    first = Vocabulary(["b", "a", "b"])
    second = first.copy()
    assert second.codes(["c", "a", "c"], grow=True).tolist() == [2, 1, 2]
    assert first.codes(["c", "a"], grow=False).tolist() == [-1, 1]
