"""The departure from print that any paper has when it is audited on finite sets."""

FINITE = "The domain and any class are finite, of any size, so each supremum is attained."
