"""PAC-Bayes bounds, on the posteriors that the search lists."""

from verified_rates import check
from verified_rates.theory.information import pac_bayes
from verified_rates.theory.probability import H, I, Z

SMALL = {"sizes": {I: (1, 12), Z: 2, H: 2}, "cases": 8}

test_pac_bayes = check(pac_bayes.pac_bayes, sizes={Z: 2, H: 2}, cases=8)
test_catoni = check(pac_bayes.catoni, **SMALL)
test_maurer = check(
    pac_bayes.maurer,
    examples=[{"mu": ["3/4", "1/4"], "f": [0, 1], I: n} for n in (1, 30)],
    sizes={I: (1, 6)},
    cases=8,
)
test_pac_bayes_kl = check(pac_bayes.pac_bayes_kl, **SMALL)
test_mcallester = check(pac_bayes.mcallester, **SMALL)
test_rise_of_x_log_x = check(pac_bayes.rise_of_x_log_x, cases=15)
