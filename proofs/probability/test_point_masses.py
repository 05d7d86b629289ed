"""The chance of one example."""

from verified_rates import Pr, prove
from verified_rates.tactics.lemmas import expectations
from verified_rates.theory.probability.point_masses import chance_of_one_example, w
from verified_rates.theory.setting import mu, z


@prove(chance_of_one_example)
def test_chance_of_one_example(proof):
    hit, miss = Pr({w: mu}, w == z), Pr({w: mu}, w != z)
    proof.conclude([expectations.point_mass(mu, z), proof.pointwise(hit + miss == 1, {w: mu})])
