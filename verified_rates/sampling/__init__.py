"""The law of a learner's risk by simulation, for sizes that the exact engine refuses."""

from verified_rates.sampling.law import SampledLaw
from verified_rates.sampling.runs import sampled_law

__all__ = ["SampledLaw", "sampled_law"]
