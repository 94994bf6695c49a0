"""Tags: one look-up for each distinct word, then rules over its neighbours (after Brill, 1992)."""

from functools import cache

import polars as pl

from aspectra.text.tokens import TAG, nearby, tagged
from aspectra.text.wordlists import package_file

PENN_TAGS = {
    "noun": "NN NNS NNP NNPS FW",
    "adjective": "JJ JJR JJS",
    "verb": "VB VBP VBZ VBD VBN VBG",
    "adverb": "RB RBR RBS",
    "preposition": "IN TO",
    "pronoun": "PRP WP",
    "number": "CD",
}
SUBJECTS = ["i", "we", "they", "you", "he", "she", "who"]
BEFORE_VERBS = [
    "will",
    "would",
    "could",
    "should",
    "can",
    "might",
    "'ll",
    "'d",
    "do",
    "did",
    "does",
]


@cache
def lexicon() -> pl.DataFrame:
    """`word` and its most usual `tag`, from the Brill lexicon that textblob ships."""
    path = package_file("textblob", "en/en-lexicon.txt")
    fields = pl.Series(path.read_text(encoding="utf-8").splitlines()).str.split_exact(" ", 1)
    tags = {penn: tag for tag, penns in PENN_TAGS.items() for penn in penns.split()}
    form, penn = pl.col("field_0"), pl.col("field_1")
    return (
        fields.struct.unnest()
        .sort(form != form.str.to_lowercase(), maintain_order=True)  # "bill" before "Bill"
        .select(word=form.str.to_lowercase(), tag=penn.replace_strict(tags, default="particle"))
        .unique("word", keep="first", maintain_order=True)
    )


def guess(word: pl.Expr) -> pl.Expr:
    """The tag of a word that no lexicon has."""
    return (
        pl.when(word.str.contains(r"...(ous|ful|less|able|ible|ish|ive|iest|-like|-free|-\w+ed)$"))
        .then(pl.lit("adjective"))
        .when(word.str.contains("...ly$"))
        .then(pl.lit("adverb"))
        .when(word.str.contains("...ed$"))
        .then(pl.lit("verb"))
        .otherwise(pl.lit("noun"))
    )


def retag(words: pl.DataFrame) -> pl.DataFrame:
    """Mend the tags of words that are used as another part of speech than usual."""
    word = pl.col("word")

    def after(*choices: str, at: int = -1) -> pl.Expr:
        return nearby(word.is_in(choices), at)

    helped = after(*SUBJECTS, *BEFORE_VERBS) | nearby(
        word.str.contains("^(do|did|wo|ca).*n'?t$"), -1
    )
    verb_slot = helped | (tagged("degree", "particle", "negator", at=-1) & nearby(helped, -1))
    opened = tagged("determiner", at=-1) & ~after("this", "that", "all", "both", "these", "each")
    noun_slot = opened | tagged("adjective", at=-1) & ~tagged("determiner", "pronoun", at=1)
    participle = word.str.ends_with("ed")
    modifies = tagged("noun", "adjective", "generic", at=1)
    predicate = tagged("copula", at=-1) | tagged("degree", "negator", "particle", at=-1) & tagged(
        "copula", at=-2
    )
    closes = tagged("punctuation", "conjunction", "contrast", at=1) | ~nearby(word.is_not_null(), 1)
    rules = [
        ((word == "like") & ~verb_slot, "preposition"),
        (
            (word == "pretty")
            & (closes | ~tagged("copula", at=-1) & tagged("noun", "generic", at=1)),
            "adjective",
        ),
        ((word == "so") & ~tagged("adjective", "adverb", "degree", "verb", at=1), "subordinator"),
        ((word == "that") & tagged("noun", at=-1), "subordinator"),
        ((word == "'s") & tagged("noun", "generic", at=-1), "genitive"),
        (tagged("noun") & after("i", "we", "they", "will", "would", "'ll"), "verb"),
        (tagged("verb") & participle & (opened | tagged("degree", at=-1)), "adjective"),
        (
            tagged("verb")
            & participle
            & modifies
            & tagged("adjective", "preposition", "genitive", at=-1),
            "adjective",
        ),
        (tagged("verb") & ~participle & noun_slot & (pl.col("value") == 0), "noun"),
        (
            predicate
            & closes
            & (tagged("noun") & ~word.str.ends_with("s") | tagged("verb") & participle),
            "adjective",
        ),
        (
            tagged("verb") & participle & after("well", "poorly", "badly", "freshly", "perfectly"),
            "adjective",
        ),
        (
            tagged("adjective")
            & (pl.col("value") == 0)
            & (
                tagged("noun", at=1) & word.str.ends_with("ic")
                | word.str.contains("(ese|[^e]an|rean)$")
            ),
            "noun",
        ),
        (
            tagged("adjective")
            & (pl.col("value") == 0)
            & tagged("noun", at=-1)
            & tagged("copula", at=1),
            "noun",
        ),
        (tagged("adjective") & opened & ~modifies & tagged("copula", at=1), "noun"),
    ]
    changed = (pl.when(condition).then(pl.lit(tag, TAG)) for condition, tag in rules)
    return words.lazy().with_columns(tag=pl.coalesce(*changed, "tag")).collect(engine="in-memory")
