"""Lower bounds against every learner: tests, Bayes risks and Assouad's lemma."""
