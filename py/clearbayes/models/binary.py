"""The binary multinomial model: what matters is which words a row has, and not how often it has them."""

from .multinomial import Multinomial
from .weighting import AT_MOST_ONE


class Binary(Multinomial):
    """The multinomial model, with each count clipped to 1 first: in every training row, and in the query."""

    weighting = AT_MOST_ONE

    name, title, phrase = "binary", "Binary", "the binary model"
    about = "counts a word only once in each row"
    also_uses = ("unknown_words",)
    scikit_learn = "MultinomialNB"
    factor_kind = Multinomial.factor_kind._replace(
        meaning=f"{Multinomial.factor_kind.meaning} Count a word once in each row."
    )
