"""Which words count, and which spellings are one term."""

import unicodedata
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from scholargraph.analysis.topics.words import Words

NO_TERM = -1
MOST_TERMS = 30_000
COMMONEST_SHARE = 0.8
SHORTEST_WORD = 3
# gensim's stop words that name a subject in some field.
_SUBJECT_WORDS = {
    "back",
    "bill",
    "computer",
    "fire",
    "front",
    "interest",
    "mill",
    "system",
    "thick",
    "thin",
    "top",
}


@dataclass
class Vocabulary:
    """Lists every spelling of its terms, so that applying it needs no lemmatiser."""

    terms: list[str]
    spellings: list[str]  # in lower case
    term_of_spelling: NDArray[np.int32]

    def terms_of(self, words: Words) -> NDArray[np.int32]:
        """Each token's term, or `NO_TERM`."""
        rows = pc.index_in(pc.utf8_lower(words.spelling), pa.array(self.spellings, words.spelling.type))
        return np.append(self.term_of_spelling, np.int32(NO_TERM))[rows.fill_null(-1)][words.tokens]

    def count(self, words: Words) -> sparse.csr_array:
        """How often each paper has each term."""
        return _counts(self.terms_of(words), words.offsets, len(self.terms))


def learn_vocabulary(words: Words) -> Vocabulary:
    """Lemmas that are in two papers or more and in at most 80%, each shown in its commonest spelling."""
    forms = spellings(words)
    lower, forms["lower_row"] = np.unique(forms["lower"].to_numpy(object), return_inverse=True)
    lemma_of, lemmas = pd.factorize(pd.Series(_lemmas(list(lower)), dtype="str"), sort=True)
    forms["lemma"] = lemma_of[forms["lower_row"]]

    counts = _counts(forms["lemma"].to_numpy(np.int32)[words.tokens], words.offsets, len(lemmas))
    papers = np.bincount(counts.indices, minlength=len(lemmas))
    usable = np.flatnonzero((papers > 1) & (papers <= COMMONEST_SHARE * words.papers))
    kept = usable[np.argsort(-papers[usable], kind="stable")[:MOST_TERMS]]
    term_of_lemma = np.full(len(lemmas) + 1, NO_TERM, np.int32)
    term_of_lemma[kept] = np.arange(len(kept))

    uses = forms.groupby(["lemma", "shown"])["uses"].sum().sort_values(ascending=False, kind="stable")
    shown = uses.reset_index().drop_duplicates("lemma").set_index("lemma")["shown"]
    term_of = term_of_lemma[lemma_of]
    return Vocabulary(shown[kept].tolist(), list(lower[term_of != NO_TERM]), term_of[term_of != NO_TERM])


def spellings(words: Words) -> pd.DataFrame:
    """For each row of `words.spelling`: its uses, its lower case, and the case in which to show it."""
    forms = pa.table({"spelling": words.spelling, "lower": pc.utf8_lower(words.spelling)}).to_pandas()
    forms["uses"] = np.bincount(words.tokens, minlength=len(forms))
    # Titles capitalise ordinary words too, whereas names are hardly ever in lower case.
    votes = forms["uses"] * np.where(forms["spelling"] == forms["lower"], 10, 1)
    cases = (
        votes.groupby([forms["lower"], forms["spelling"]]).sum().sort_values(ascending=False, kind="stable")
    )
    usual = cases.reset_index().drop_duplicates("lower").set_index("lower")["spelling"]
    return forms.assign(shown=forms["lower"].map(usual))


def _lemmas(lower: list[str]) -> list[str | None]:
    """`None` for stop words. Accents and hyphens are dropped: "non-abelian" is "nonabelian"."""
    from gensim.parsing.preprocessing import STOPWORDS
    from simplemma import Lemmatizer

    stop_words = STOPWORDS - _SUBJECT_WORDS | set((files(__package__) / "stop_words.txt").read_text().split())
    lemmatise = Lemmatizer().lemmatize
    known = set(lower)

    def lemma(word: str) -> str | None:
        if len(word) < SHORTEST_WORD or word in stop_words:
            return None
        head, _, last = word.rpartition("-")
        root = lemmatise(last, "en").lower()
        if root == last and word.removesuffix("s") in known:  # jargon that no dictionary has: "branes"
            root = last.removesuffix("s")
        letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", head + root)))
        return None if letters in stop_words else letters

    return [lemma(word) for word in lower]


def _counts(terms: NDArray[np.int32], offsets: NDArray[np.int64], width: int) -> sparse.csr_array:
    places = np.flatnonzero(terms != NO_TERM)
    counts = sparse.csr_array(
        (np.ones(len(places), np.float32), terms[places], np.searchsorted(places, offsets).astype(np.int32)),
        shape=(len(offsets) - 1, width),
    )
    counts.sum_duplicates()
    return counts
