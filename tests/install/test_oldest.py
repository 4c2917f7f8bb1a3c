"""The oldest NumPy and scikit-learn that the docs claim."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OLDEST = ["numpy==2.0.2", "scipy==1.13.1", "scikit-learn==1.4.2"]
PROGRAM = """
import numpy, sklearn
from sklearn import naive_bayes
from sklearn.base import is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
import clearbayes

assert (numpy.__version__, sklearn.__version__) == ("2.0.2", "1.4.2")
X, y = load_iris(return_X_y=True)
for name in "Gaussian", "Multinomial", "Complement", "Bernoulli", "":
    ours = getattr(clearbayes, name + "NaiveBayes")()
    theirs = getattr(naive_bayes, (name or "Gaussian") + "NB")()
    assert is_classifier(ours) and is_classifier(make_pipeline(ours))
    for wrap in make_pipeline, lambda model: GridSearchCV(model, {}, cv=3), CalibratedClassifierCV:
        scores = [cross_val_score(wrap(model), X, y, cv=3, error_score="raise") for model in (ours, theirs)]
        numpy.testing.assert_allclose(*scores, err_msg=name)
    with sklearn.config_context(enable_metadata_routing=True):
        routed = ours.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        cross_val_score(routed, X, y, cv=3, params={"sample_weight": y + 1.0}, error_score="raise")
assert cross_val_score(clearbayes.CategoricalNaiveBayes(), X.round(), y, cv=3).min() > 0.85
assert clearbayes.tune(X, y).score(X, y) > 0.9
"""


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="These versions have no wheels for this Python.")
def test_the_estimators_are_classifiers_to_the_oldest_scikit_learn():
    folder = ROOT / ".cache" / "-".join([sys.implementation.cache_tag, *OLDEST])
    if not folder.exists():
        draft = folder.with_name(f"{folder.name}.{os.getpid()}")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--no-compile"]
        subprocess.run([*pip, "--target", draft, *OLDEST], check=True)
        draft.rename(folder)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT / "py")])}
    result = subprocess.run(
        [sys.executable, "-S", "-c", PROGRAM], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
