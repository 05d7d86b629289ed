"""The identities between risks."""

from verified_rates import check
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import identities

test_chow_risk_falls = check(identities.chow_risk_falls)
test_midpoint_risk = check(identities.midpoint_risk)
test_chow_risk_is_lq_risk = check(identities.chow_risk_is_lq_risk)
test_lq_risk_of_a_classifier = check(identities.lq_risk_of_a_classifier)
