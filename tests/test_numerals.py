import math

from clearbayes.numerals import SUPERSCRIPTS, from_log


def test_a_product_too_small_for_a_float_has_one_digit_before_its_point():
    for factors in range(305, 1000):
        log = factors * math.log(0.1)
        assert from_log(log) == "1 × 10" + str(-factors).translate(SUPERSCRIPTS)
    assert from_log(math.log(9.9996) - 400 * math.log(10)) == "1 × 10⁻³⁹⁹"
    assert from_log(math.log(9.9994) - 400 * math.log(10)) == "9.999 × 10⁻⁴⁰⁰"
