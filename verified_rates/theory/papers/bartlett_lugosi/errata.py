"""The faults found in the paper, in its order."""

from verified_rates.catalogue import Erratum

ERRATA = [
    Erratum(
        title="A shifted centre can be negative",
        place="proof of Theorem 1, Steps 2 and 3",
        grade="gap",
        claims=["bl.thm1.step3", "bl.thm1.step2"],
        printed="""Lower each centre of a minimal (γ/4)-cover by γ/4, to get the functions g.
            Step 2: if the two samples are far apart on some f, then some g has
            (P′ₙg − Pₙg)/√(P′ₙg + Pₙg) > ε/√2. Step 3: given both samples, random signs σᵢ make
            Σ σᵢ(g(Xᵢ) − g(X′ᵢ))/(n√(P′ₙg + Pₙg)) exceed ε/√2 with probability at most
            exp(−nε²/4) for each g. The first needs a positive radicand. The second uses
            (a − b)² ≤ a + b for two values of g, which can fail when one is negative.""",
        witness="""For Step 3, take n = 100, γ = 1/10 and ε = 1/2, so that n ≥ 1/γ² and Theorem 1's
            bound is 0.004. Let the class be one indicator f, which is its own centre, and let f be
            1 at X₁, …, X₆ and 0 at the other 194 points. Then g = f − 1/40, and
            P′ₙg + Pₙg = 6/100 − 2/40 = 1/100. The ratio is (σ₁ + … + σ₆)/10, which exceeds
            ε/√2 = 0.354 when at least five of the six signs are +1. That has probability
            7/64, against the printed exp(−25/4) = 0.0019.
            For Step 2, take n = 100, γ = 1/2 and ε = 1/4, where Theorem 1's bound is 0.42. On two
            points, the second of mass q = 10^{−100}, let f = (0, 9/25), with the centre (0, 1/4).
            Then g = (−1/8, 1/8). If the first sample is all at the first point and the second all
            at the second, which has probability qⁿ(1 − q)ⁿ, the ratio of f is
            (9/25 − 1/4)/√(9/50) = 0.259 > ε. But the radicand of g is positive only if more than n
            of the 2n draws are the second point, which has the smaller probability of at most
            4ⁿq^{n+1}.""",
        repair="""Clip g to [0, 1] (`bl.thm1.step2.repaired`, `bl.thm1.step3.repaired`). Step 2's
            statement has f for g in its denominator. If that f is read as the unshifted centre,
            Step 2 is true (`bl.thm1.step2.centres`), but Step 3 opens by equating that event with
            the one that has g.""",
        survives=True,
        outcome="""Theorem 1 holds with its constants (`bl.thm1.lower`, `bl.thm1.upper`), for
            ε > 0.""",
    ),
    Erratum(
        title="The sample size does not follow from the tail bound",
        place="Theorem 2, second statement",
        grade="constant",
        claims=["bl.thm2.sample_size"],
        printed="""As a consequence of the tail bound, P[L(fₙ) − L* > ε] ≤ δ once
            n ≥ max(16L*/ε², 16/ε)·(log N + log(4/δ)), where N = E N_{∞}(ε/16). At ε/2, the tail
            bound is 2N·exp(−nε²/(16L* + 16ε)) + exp(−nε²/(32L* + 4ε)). Its first term needs the
            sum of 16L*/ε² and 16/ε, not their maximum, and its second needs more still.""",
        witness="""Take the two constant losses 2/5 and 1, so L* = 2/5 and N = 2, with ε = 1/2 and
            δ = 1/4. The condition is n ≥ 32·log 32 = 110.9. At n = 111 the tail bound is
            4·exp(−111/57.6) + exp(−111/59.2) = 0.58 + 0.15, which is far above δ.""",
        repair="""The inference is right with 36 for 16 (`bl.thm2.sample_size.repaired`), and not
            with 35: take L* = ε, N = 1 and δ < 4^{−35}.""",
        survives=True,
        outcome="""The statement itself is true with the printed 16 (`bl.thm2.sample_size.direct`):
            only its derivation is wrong. Measuring each function against f* inside an exponential
            moment gives a smaller tail bound (`bl.thm2.sharper`), from which it follows.""",
    ),
    Erratum(
        title="A poor minimiser may only tie with the best function",
        place="proof of Theorem 2",
        grade="slip",
        claims=["bl.thm2.selection"],
        printed="If L(fₙ) − L* > 2ε, some f has L(f) > L* + 2ε and Lₙ(f) < Lₙ(f*).",
        witness="""Take two points of mass 1/2 and ε = 1/5. Let f* have the losses (0, 0) and f the
            losses (0, 1), so L(f) − L* = 1/2 > 2ε. On a sample of the first point alone, both have
            the empirical loss 0. So f is an empirical minimiser, and Lₙ(f) < Lₙ(f*) fails.""",
        repair="Write ≤ for < (`bl.thm2.selection.repaired`).",
        survives=True,
        outcome="The rest of the argument is unchanged (`bl.thm2`).",
    ),
    Erratum(
        title="Theorem 2 uses Theorem 1 outside its condition on n",
        place="proof of Theorem 2, last paragraph",
        grade="gap",
        claims=["bl.thm2.condition"],
        printed="""Theorem 1 is applied with γ = ε/2. That needs n ≥ 4/ε², which Theorem 2 does not
            assume. The fast rate, with n of order 1/ε, lies outside it.""",
        witness="""Take the loss 0 and a loss that is a fair coin, so L* = 0 and the covering number
            is at most 2. Theorem 2's bound is then at most 4·exp(−nε/8) + exp(−nε/2). With
            ε = 1/100 and n = 4,000 that is 4·exp(−5) + exp(−20) = 0.027, while Theorem 1 asks for
            n ≥ 40,000. The remark on variances after Theorem 1 asks the same, since the coin has
            variance 1/4.""",
        repair="""Put the ghost sample inside an exponential moment, by convexity, in place of
            Cantelli's inequality (`bl.thm2.shortfall`). For every n, some f with L(f) > L* + 2ε has
            Lₙ(f) ≤ L* + ε/2 with probability at most E N_{∞}(ε/8)·exp(−25nε²/(64(L* + 2ε))), which
            is less than the printed first term (`bl.thm2.condition.repaired`).""",
        survives=True,
        outcome="Theorem 2 holds as printed, for every n (`bl.thm2`).",
    ),
]
