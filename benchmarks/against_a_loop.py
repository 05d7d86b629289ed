"""`sampled_law` of Algorithm 2.3, against the NumPy loop over samples that one would write."""

from fractions import Fraction
from functools import partial
from math import log

import numpy as np
from timing import Comparison, best_time

from verified_rates import Problem, learners, sampled_law
from verified_rates.finite import thresholds

P, DELTA = 0.1, 0.1
RUNS, LOOP_RUNS = 50_000, 300


def sampling(seed):
    table = Comparison("Sampling Algorithm 2.3, a run", "NumPy loop", least=30)
    rng, learner = np.random.default_rng(seed), learners.Abstaining(P, delta=DELTA)
    classes = {
        "20 on 8 points": rng.integers(2, size=(20, 8)),
        "20 thresholds": thresholds(19),
        "200 on 30 points": rng.integers(2, size=(200, 30)),
        "200 thresholds": thresholds(199),
    }
    for name, hypotheses in classes.items():
        weights = rng.integers(1, 10, hypotheses.shape[1]).tolist()
        p_one = [Fraction(k, 100) for k in rng.integers(20, 81, len(weights)).tolist()]
        problem = Problem([Fraction(w, sum(weights)) for w in weights], p_one, hypotheses)
        for n in (100, 1000) if table.wants(name) else ():
            slow, risks = best_time(partial(_loop, problem, n, LOOP_RUNS, rng), 0.1, 2)
            fast, law = best_time(
                partial(sampled_law, problem, learner, n, RUNS, seed=seed), 0.1, 2
            )
            agree = abs(risks.mean() - law.mean) < 6 * risks.std() / LOOP_RUNS**0.5 + 1e-3
            table.record(f"{name}, n = {n:,}", (slow / LOOP_RUNS, True), (fast / RUNS, agree))
    return table.finish()


def _loop(problem, n, runs, rng):
    hypotheses = problem.matrix
    mass, p_one = np.array(problem.mass, float), np.array(problem.p_one, float)
    alpha_squared = log(4 * len(hypotheses) / DELTA) / n
    risks = np.empty(runs)
    for run in range(runs):
        x = rng.choice(len(mass), 2 * n, p=mass)
        y = rng.random(2 * n) < p_one[x]
        seen = hypotheses[:, x]
        wrong = seen != y
        errors = wrong[:, :n].mean(axis=1)
        g = errors.argmin()
        differs = seen != seen[g]
        tolerance = 1.5 * (alpha_squared + np.sqrt(alpha_squared * differs[:, :n].mean(axis=1)))
        scores = wrong[:, n:].mean(axis=1) - 2 * P * differs[:, n:].mean(axis=1)
        f = np.where(errors - errors[g] <= tolerance, scores, np.inf).argmin()
        losses = np.where(hypotheses[g], 1 - p_one, p_one)
        risks[run] = mass @ np.where(hypotheses[f] == hypotheses[g], losses, 0.5 - P)
    return risks
