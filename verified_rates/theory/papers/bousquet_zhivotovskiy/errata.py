"""The faults found in the paper, in its order."""

from verified_rates.catalogue import Erratum

_STAR_HULL = """H is the set of the βh, where β ∈ [0, 1] and h(x, y) = 1[f(x) ≠ y] − 1[f*(x) ≠ y] is
    the excess loss of some f in F."""

ERRATA = [
    Erratum(
        title="Zero approximation error does not make the model well-specified",
        place="Section 1.1, after (3)",
        grade="convention",
        claims=["bz.well_specified"],
        printed="""The model is well-specified, meaning that the Bayes rule 1[P(Y = 1 | x) ≥ 1/2] is
            in F, exactly when the approximation error is 0.""",
        witness="""Take one point with P(Y = 1 | x) = 1/2, and F = {0}. The Bayes rule is 1, which
            is not in F, and both have risk 1/2.""",
        repair="""Let the Bayes rule break ties either way. The error is 0 exactly when some
            function of F agrees with it at every point of positive mass where P(Y = 1 | x) ≠ 1/2
            (`bz.well_specified.repaired`).""",
        survives=True,
        outcome="It is a remark, and no proof uses it.",
    ),
    Erratum(
        title="Massart's margin is the largest h, not the smallest",
        place="Section 1.4, (6)",
        grade="slip",
        claims=["bz.eq6"],
        printed="""The margin parameter is the smallest h ≥ 0 with |2P(Y = 1 | X) − 1| ≥ h almost
            surely.""",
        witness="""That h is always 0. Take one point whose label is always 1: the rest of the paper
            gives it the margin 1.""",
        repair='Read "largest" (`bz.eq6.repaired`).',
        survives=True,
        outcome="The proofs use only the inequality.",
    ),
    Erratum(
        title="Theorem 2.1 has the wrong ends for p",
        place="Theorem 2.1, and the first case of Section 4.3",
        grade="slip",
        claims=["bz.thm2.1"],
        printed="The bound has p in its denominator, and p ∈ [0, 1/2).",
        witness="""At p = 0 the bound divides by 0. And p = 1/2 is left out, although the proofs of
            Theorem 3.2 at h = 1 and of Corollary 3.7 apply the theorem there.""",
        repair="Read p ∈ (0, 1/2], which is the range of `bz.thm2.1`.",
        survives=True,
        outcome="Propositions 2.4 and 2.6 hold on all of [0, 1/2].",
    ),
    Erratum(
        title="d log(n/d) needs d ≥ 1",
        place="Definition 2.2, and every bound with d log(n/d)",
        grade="convention",
        claims=["bz.thm2.1.vc"],
        printed="d is the VC dimension, with no range.",
        witness="A class of one function has d = 0, and then n/d has no value.",
        repair="Let d be any bound on the VC dimension that is at least 1, as `bz.thm2.1.vc` does.",
        survives=True,
        outcome="With one function there is nothing to learn.",
    ),
    Erratum(
        title="The abstention rate (12) needs β > 0",
        place="Proposition 2.6, (12)",
        grade="convention",
        claims=["bz.prop2.6.abstention"],
        printed="The bound has B^{2/β}, and Definition 2.5 allows β ∈ [0, 1].",
        witness="At β = 0 the exponent 2/β has no value.",
        repair="""Take β > 0, as `bz.prop2.6.abstention` does. At β = 0 the last display of the
            proof gives the bound B, which is at least 1 and so says nothing.""",
        survives=True,
        outcome="(11) holds at β = 0 too (`bz.prop2.6.risk`).",
    ),
    Erratum(
        title="A finite diameter and a margin give O(1/n) only up to a logarithm",
        place="after Theorem 3.2",
        grade="slip",
        claims=["bz.iff"],
        printed="""For a VC class, the rate O(1/n) is possible for every marginal distribution if
            and only if the diameter D is finite and the margin h is not 0. We read O(1/n) with one
            constant for all distributions, as in (14) and (15), and dispute only the "if".""",
        witness="""Take the functions with at most two ones on an infinite domain, and h = 1/2. Then
            d = 2 and D = 4. Yet by the paper's own (19), with our constant and n ≥ 8, every learner
            has a mean excess risk of at least (2 + log(n/8))/(48n) on some distribution with that
            margin, which depends on n. And n times this has no bound (`bz.iff.every_constant`).""",
        repair="""Read O(log n/n), which is what Theorem 3.2 gives (`bz.thm3.2.vc`). At h = 1 the
            logarithm does go (`bz.prop3.10`).""",
        survives=False,
        outcome="""The sentence holds up to a logarithm, as Table 1 has it, and Section 2 also
            writes O(1/n) for bounds with one. No theorem or proof uses it.""",
    ),
    Erratum(
        title="Three references have the wrong name",
        place="before Algorithm 3.3, in Section 4.3, and in Appendix A",
        grade="slip",
        claims=["bz.thm3.2"],
        printed='"Algorithm 3.2", "Theorem 4.5" and "Assumption 2.5".',
        witness="3.2 is a theorem, 4.5 a lemma and 2.5 a definition.",
        repair="""Read Algorithm 3.3 (`bz.thm3.2`), Lemma 4.5 (`bz.lem4.5`) and Definition 2.5
            (`bz.eq33`).""",
        survives=True,
        outcome="Nothing else changes.",
    ),
    Erratum(
        title="The maximum in Definition 3.5 need not be attained",
        place="Definition 3.5 and Remark 3.6",
        grade="convention",
        claims=["bz.def3.5.closed"],
        printed="""The diameter for the marginal distribution is n times the largest
            max{γ ≥ 0 : c₁nγ ≤ log₂ N(γ)}. Here N(γ) is the L₁ covering number of the classifiers
            that vanish wherever f and g agree. Remark 3.6 implies that the balls are closed, since
            it calls a set at distance at most ε an ε-cover.""",
        witness="""Take two points of mass 1/2, on which f and g disagree, and c₁n = 4. The four
            classifiers are at least 1/2 apart, so N(γ) is 4 for γ < 1/2, and at most 2 from there
            on. The set of γ is then [0, 1/2), which has no maximum.""",
        repair="""Write sup for max (`bz.def3.5.supremum`), or take open balls, for which the same
            value is attained (`bz.def3.5`). The second bound of Remark 3.6 is likewise proved with
            sup (`bz.rem3.6`).""",
        survives=True,
        outcome="No value changes.",
    ),
    Erratum(
        title="The logarithmic lower bound needs a large domain",
        place="Example 3.9, (19)",
        grade="convention",
        claims=["bz.eq19"],
        printed="""For the functions with at most d ones, and h ≥ √(d/n), every learner has a mean
            excess risk ≳ d/(nh) + (1 − h)·d·log(nh²/d)/(nh) on some distribution with margin h. The
            example's only remark on the domain is that D = 2d when |X| ≥ 2d.""",
        witness="""Take |X| = 2d and h = 1/2. The majority vote at each point has a mean excess risk
            of at most |X|/(nh) = 2d/(nh) over the Bayes rule, and so over the class, for every
            distribution with that margin (`bz.eq19.small_domain`). As n grows, the logarithmic term
            passes this, whatever its constant.""",
        repair="""Ask for at least h√(dn) + 1 points, which an infinite domain has. Then (19) holds
            with the constant 1/96 (`bz.eq19`, `bz.eq19.learners`).""",
        survives=True,
        outcome="It is a hypothesis left unsaid in quoting a known bound, and no proof uses it.",
    ),
    Erratum(
        title="Proposition 3.10 has a confidence level that it does not use",
        place="Proposition 3.10",
        grade="slip",
        claims=["bz.prop3.10"],
        printed="With probability at least 1 − δ, E R(f̂) − R(f*) ≤ D/(n + 1).",
        witness="Neither side is random, and neither has δ.",
        repair="Drop the words about probability, as `bz.prop3.10` does.",
        survives=True,
        outcome="The bound holds as it stands.",
    ),
    Erratum(
        title="The two displays of Lemma 4.2 do not give the third",
        place='proof of Lemma 4.2, "Combining two bounds together"',
        grade="gap",
        claims=["bz.lem4.2.combine"],
        printed="""Write L for the logarithm of the growth function over n, D for the L₂ diameter of
            F, A = E sup |Ph − Pₙh| over the excess losses h, and V = E sup Pₙ(f − f*)². From
            A ≲ √(LV) and V ≲ √L + D², the proof concludes A ≲ D√L + L.""",
        witness="""D = 0, V = √L and A = L^{3/4} meet both displays with equality. The conclusion
            would be A ≲ L, but A/L = L^{−1/4} is 10 at L = 10^{−4}, 100 at L = 10^{−8}, and
            unbounded as n grows.""",
        repair="""Apply the first display to the functions (f − f*)², which gives V ≲ √(LV) + D².
            From that the third does follow (`bz.lem4.2.combine.repaired`).""",
        survives=True,
        outcome="`bz.lem4.2.vc` proves the lemma as printed, by another route.",
    ),
    Erratum(
        title="Algorithm 4.3 has the range of p for q",
        place="Algorithm 4.3",
        grade="slip",
        claims=["bz.lem4.5"],
        printed="q ∈ [0, 1/2].",
        witness="Lemma 4.5 runs the algorithm with q ∈ (1, 2], and the two ranges do not meet.",
        repair="Read q ∈ (1, 2], as `bz.lem4.5` does.",
        survives=True,
        outcome="Nothing else changes.",
    ),
    Erratum(
        title="The Taylor bound lacks the sign of x",
        place="proof of Lemma 4.5, the two displays before (29)",
        grade="slip",
        claims=["bz.lem4.5.taylor"],
        printed="""|y|^{q} − |x|^{q} ≥ q|x|^{q−1}(y − x) + q(q − 1)(y − x)²/2, for nonzero x and y
            in [−1, 1].""",
        witness="""Take q = 2, x = −1/2 and y = 1/2. The left side is 1/4 − 1/4 = 0, and the right
            side is 2·(1/2)·1 + 1 = 2.""",
        repair="""Multiply the first term on the right by the sign of x. The bound then holds at 0
            too (`bz.lem4.5.taylor.repaired`).""",
        survives=True,
        outcome="(29) is proved as printed (`bz.eq29`).",
    ),
    Erratum(
        title="The midpoints have half the diameter",
        place="proof of Lemma 4.5, after (29)",
        grade="slip",
        claims=["bz.lem4.5.diameter"],
        printed="""The set Ĝ of the midpoints (f + ĝ)/2 has the same L₂ diameter as the set F̂ of the
            almost minimisers f.""",
        witness="""Take one point, F̂ = {0, 1} and ĝ = 0. Then Ĝ = {0, 1/2}, so the diameters are 1/2
            and 1.""",
        repair="Ĝ has exactly half the diameter of F̂ (`bz.lem4.5.diameter.repaired`).",
        survives=True,
        outcome="The proof needs only that the diameter of Ĝ is no larger.",
    ),
    Erratum(
        title="Section 4.3 needs q > 1, and the plain log 2",
        place="Section 4.3",
        grade="convention",
        claims=["bz.sec4.3.sandwich"],
        printed="""For q ∈ [1, 2] and 1/2 − p = 2^{−q} = exp(−(q − 1)·log 2)/2, it holds that
            1/(q − 1) ≤ (log 2)/(2p).""",
        witness="""At q = 1 both denominators are 0. And Section 1.4 makes every log at least 1,
            which would turn log 2 into 1 and the identity at q = 2 into 1/4 = 1/(2e).""",
        repair="""Take q > 1 in the last inequality, and the natural logarithm, as
            `bz.sec4.3.sandwich` does.""",
        survives=True,
        outcome="Theorem 2.1 needs only p > 0, which is q > 1.",
    ),
    Erratum(
        title="ERM over an ε-net need not have risk at most ε",
        place="Section 5.4, (37) and the display after it",
        grade="constant",
        claims=["bz.eq37"],
        printed="""If n ≥ (64·log N + 32·log(1/δ))/ε, then ERM over an ε-net of N classifiers has
            risk at most ε with probability at least 1 − δ. The paper quotes this from Bshouty, Li
            and Long, whose own statement was not compared.""",
        witness="""Take two points of masses 0.501 and 0.499, both labelled 0, with ε = 1/2 and
            δ = 3/8. The classifiers (1, 0) and (0, 1) form a smallest ε-net of all four, and have
            the risks 0.501 and 0.499. Both logarithms count as 1, so n = 192 meets the condition.
            The worse classifier is an empirical minimiser when the first point is drawn at most 96
            times. Since 96 is the median of that count, this has probability at least 1/2 > δ. It
            is 0.518, and 0.460 without the tie.""",
        repair="""Conclude 2ε, under the same condition on n (`bz.eq37.repaired`). The best member
            of a net may itself be almost ε away, and a sample of order 1/ε cannot tell it from one
            just past ε.""",
        survives=True,
        outcome="Corollary 3.7 is proved with c₁ = c₂ = 1 and open balls (`bz.cor3.7.vc`).",
    ),
    Erratum(
        title="The leave-one-out errors are not all the ones of the sample",
        place="Section 5.5, the first line of the display for (n + 1)·LOO",
        grade="slip",
        claims=["bz.prop3.10.count"],
        printed="""The learner repeats the labels that it has seen, and answers 0 elsewhere. With
            S_{u} the sample less its excess copies, the number of leave-one-out errors equals the
            number of examples in S_{u} that are labelled 1.""",
        witness="""Take one point, drawn twice with label 1. Either copy predicts the other, so
            there is no error, while S_{u} has one example labelled 1.""",
        repair="""Write ≤ for that equality. It is an equality if one counts only the examples that
            appear exactly once (`bz.prop3.10.count.repaired`).""",
        survives=True,
        outcome="The proof needs only ≤, and Proposition 3.10 is proved as stated (`bz.prop3.10`).",
    ),
    Erratum(
        title="The ratios in (38) may be 0/0",
        place="Appendix A, (38) and the display after it",
        grade="convention",
        claims=["bz.eq38"],
        printed="They divide by √(P|f − g|) and by √(Pₙ|f − g|), for all f and g.",
        witness="At f = g both are 0.",
        repair="Multiply each ratio out, as `bz.eq38` does.",
        survives=True,
        outcome="The proof uses only that form.",
    ),
    Erratum(
        title="The star hull is not [0, 1]-valued",
        place="Appendix A, the definition of H, and (42) to (44)",
        grade="slip",
        claims=["bz.eq40"],
        printed=f"""{_STAR_HULL} It is called a class of [0, 1]-valued functions, and the Rademacher
            sums have h(Xᵢ).""",
        witness="""An excess loss is −1 on an example where f is right and f* is wrong. It depends
            on the label as well as on the point.""",
        repair="Read [−1, 1] and h(Xᵢ, Yᵢ), as `bz.eq40` and `bz.eq42.repaired` do.",
        survives=True,
        outcome="Only constants change.",
    ),
    Erratum(
        title="The fixed point γ(η, δ) is always 0",
        place="Appendix A, the definition of γ(η, δ), and (39)",
        grade="convention",
        claims=["bz.eq39"],
        printed=f"""{_STAR_HULL} γ is the infimum of the s ≥ 0 for which, with probability at least
            1 − δ, every h in H with Ph² ≤ s² has |(P − Pₙ)h| ≤ ηs². Then
            |(P − Pₙ)h| ≤ ηγ√(Ph²) + ηγ² for every h in H.""",
        witness="""s = 0 always qualifies, since Ph² = 0 makes h vanish almost surely
            (`bz.eq39.zero`). So γ = 0, and (39) says that no function deviates at all. Take one
            point with a fair label, and both classifiers. The excess loss is ±1 with mean 0, so
            for any odd n the deviation is at least 1/n.""",
        repair="""Ask for s > 0. The bound holds at every positive s that qualifies
            (`bz.eq39.repaired`).""",
        survives=True,
        outcome="(40) provides such an s.",
    ),
    Erratum(
        title="The covering bounds need ε ≤ 1",
        place="Appendix A, (41) and Haussler's bound before it",
        grade="convention",
        claims=["bz.eq41"],
        printed="""The covering numbers at radius ε are at most e(d + 1)(2e/ε²)^{d} for F, and
            e(d + 1)(8e/ε²)^{d}(1 + ⌈2/ε⌉) for its star hull, with no range for ε.""",
        witness="""With d = 1, the first is 4e²/36 = 0.82 at ε = 6, and the second is
            32e²/256 = 0.92 at ε = 16. No cover is empty.""",
        repair="Take ε ≤ 1, as `bz.eq41` and `bz.eq41.haussler` do.",
        survives=True,
        outcome="No larger ε is needed.",
    ),
    Erratum(
        title="Symmetrisation lacks an expectation",
        place="Appendix A, (42)",
        grade="slip",
        claims=["bz.eq42", "bz.eq42.signs_only"],
        printed=f"""{_STAR_HULL} Over the h in H with Ph² ≤ s², and with random signs εᵢ,
            sup |(P − Pₙ)h| ≤ 2·E sup |(1/n)·Σ εᵢh(Xᵢ)|. The left side is random.""",
        witness="""Take two points of masses 3/4 and 1/4, every label 0, s = 1 and n = 1. Let F hold
            f* = (0, 0) and f = (0, 1), whose excess loss is the indicator of the second point. When
            the sample is the second point, the left side is 1 − 1/4 = 3/4 and the right side is
            2·(1/4) = 1/2. If E is over the signs alone, take the first point: the sides are 1/4
            and 0.""",
        repair="Take the expectation on the left too (`bz.eq42.repaired`).",
        survives=True,
        outcome="The argument goes on with the expectation.",
    ),
    Erratum(
        title="The bound on √n·E Dₙ lacks a factor √n",
        place="Appendix A, (44)",
        grade="slip",
        claims=["bz.eq44"],
        printed=f"""{_STAR_HULL} With Dₙ the L₂(Pₙ) diameter of the h in H with Ph² ≤ s², and random
            signs εᵢ, √n·E Dₙ ≲ √(E sup Σ εᵢh(Xᵢ)) + s. The second line centres n terms and adds s²
            only once.""",
        witness="""Take one point whose label is always 0, both classifiers, and s = 1. Then H holds
            the constants in [0, 1], so Dₙ = 1 and the left side is √n. The supremum is the positive
            part of Σ εᵢ, whose mean is at most √n, so the right side is at most n^{1/4} + 1. Any
            constant K fails once n > 64K⁴ (`bz.eq44.every_constant`).""",
        repair="""Write ns² and √n·s. The bound then holds with the constant 2
            (`bz.eq44.repaired`).""",
        survives=True,
        outcome="The next display is what the repaired bound gives.",
    ),
]
