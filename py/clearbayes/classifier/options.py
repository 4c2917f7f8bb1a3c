"""The choices that `NaiveBayes` offers."""

from typing import Literal

EventModel = Literal["multinomial", "binary", "bernoulli", "complement"]
Distribution = Literal["gaussian", "binned", "kernel", "poisson"]
UnknownWords = Literal["drop", "smooth", "slot"]
Weighting = Literal["counts", "binary", "tfidf"]
