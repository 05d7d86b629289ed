"""The results in d log(n/d). They bite only at n in the thousands, so cases are pinned."""
