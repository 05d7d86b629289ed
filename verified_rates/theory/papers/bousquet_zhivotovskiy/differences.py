"""The departures from print that several claims list under `differences`."""

from verified_rates.theory.differences import FINITE

# The setting
FINITE_LABELS = "The labels take finitely many values."
FINITE_CLASS = (
    "The domain is finite, and the class has M functions. α² = log(4M/δ)/n takes the place of "
    "(d log(n/d) + log(1/δ))/n, in the bound and in the definition of F̂. That logarithm is above "
    "1, as the paper's are by convention."
)
VC_CLASS = (
    f"{FINITE} d is any bound on the VC dimension that is at least 1, and each log in α is "
    "max(log, 1), as in the paper."
)
ANY_DIMENSION = (
    "d is any bound on the VC dimension that is at least 1: d log(n/d) is undefined at d = 0. Each "
    "logarithm is written out as the paper's max(log, 1)."
)

# Constants and tie-breaks
ONE_CONSTANT = "The constant is explicit."
EXPLICIT = "The constants are explicit, and every empirical minimiser ĝ is covered."
EVERY_TIE_BREAK = (
    "The constants are explicit, and the bad event is that some permitted output is bad."
)

# The function f*, and the parameters
ANY_REFERENCE = "f* may be any function of the class."
NEED_NOT_MINIMISE = "f* may be any fixed function of the class: it need not minimise the risk."
NO_EXPONENT = "On binary values every ℓ_q loss is the binary loss, so q does not appear."
RANGE_OF_Q = "Algorithm 4.3 prints q ∈ [0, 1/2]. The lemma's range (1, 2] is the one meant."
CLAMPED_COST = "Dividing by min(p, 1/4) and not by p at most doubles C for p above 1/4."
HALF_TOO = "p = 1/2 is allowed too."
POSITIVE_BETA = "β > 0 is added, since the printed bound divides by β."

# The learners that never abstain
ANY_DEFAULT = (
    "The learner answers as any one function of the class on unseen points, where the paper takes "
    "that function to be 0 without loss of generality."
)
TIED_VOTE = "A tied vote may go either way, where the paper's gives 0."
ANY_MARGIN = "h may be any positive lower bound on the margin, as the paper remarks."
CHOICE_OF_NETS = [
    "The constants left to tune are c₁ = c₂ = 1. Balls are open, with centres in the cube.",
    "In the diameter, log₂ N is the plain logarithm, which is 0 at N = 1.",
    "Each pair's net is any smallest one, fixed before the sample is drawn.",
]
