import pytest

from aspectra.text.ar.morphology import normalise
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.wordlists import listed_words


def tags(tokens):
    return dict(tokens.select("word", "tag").rows())


def test_english_spelling_is_corrected_towards_the_corpus(tokenize):
    text = "Delicous ramne, gooood xylitob"
    tokens = tokenize(text, corpus=["ramen"] * 30)
    assert tokens["word"].to_list() == ["delicious", "ramen", ",", "good", "xylitob"]
    assert text[tokens["start"][1] : tokens["end"][1]] == "ramne"


def test_english_inflections_share_a_stem_and_a_polarity(tokenize):
    tokens = tokenize("We love batteries", "We loved battery")
    assert tokens["stem"][:3].equals(tokens["stem"][3:])
    assert tokens["prior"].to_list() == [0, 1, 0] * 2


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("We like it", "like", "verb"),
        ("It tastes like soap", "like", "preposition"),
        ("The wait was long", "wait", "noun"),
        ("The room is pretty", "pretty", "adjective"),
        ("The room is pretty small", "pretty", "degree"),
        ("The bar was packed.", "packed", "adjective"),
    ],
)
def test_english_tags_follow_the_context(tokenize, text, word, tag):
    assert tags(tokenize(text))[word] == tag


def test_traditional_characters_read_as_simplified(tokenize):
    assert tokenize("服務態度很親切").equals(tokenize("服务态度很亲切"))


def test_both_chinese_engines_agree(tokenize):
    text = "这家店的红烧牛肉面非常好吃，不过价格有点贵，WiFi 也不太稳定。"
    assert tokenize(text, engine="jieba").equals(tokenize(text, engine="rjieba"))


def test_a_users_dictionary_keeps_its_words_whole(tokenize):
    assert "舒芙蕾" not in tags(tokenize("舒芙蕾很绵"))
    assert tags(tokenize("舒芙蕾很绵", dictionary="舒芙蕾 100 n\n"))["舒芙蕾"] == "noun"


def test_chinese_opinions_are_parted_from_their_subject(tokenize):
    assert tokenize("价格合理")["word"].to_list() == ["价格", "合理"]


def test_arabic_spellings_are_one_word(tokenize):
    assert tokenize("إقامةٌ", "اقامه", "إقـــامة")["word"].to_list() == ["اقامه"] * 3


def test_arabic_clitics_are_tokens_with_their_own_offsets(tokenize):
    text = "وبالغرفة وجبة غرفتنا"
    tokens = tokenize(text, corpus=["الوجبة الغرفة"] * 2)
    written = [text[start:end] for start, end in tokens.select("start", "end").rows()]
    assert written == ["و", "ب", "الغرفة", "وجبة", "غرفت", "نا"]
    assert tokens["stem"][2] == tokens["stem"][4]


def test_an_arabic_function_word_is_never_taken_for_a_plural(tokenize):
    tokens = tokenize("مو في موظفي", corpus=["المين الفين الموظفين"] * 2)
    assert tokens["word"].to_list() == ["مو", "في", "موظفين"]


def test_arabic_lists_are_spelt_as_tokens_are():
    words = listed_words("ar")["word"].to_list()
    assert [normalise(word) for word in words] == words


@pytest.mark.parametrize(
    ("language", "seed", "text"),
    [("en", "Battery life", "batteries life"), ("zh", "服務", "服务"), ("ar", "غرفة", "الغرف")],
)
def test_a_seeds_key_matches_the_stems_of_its_other_forms(tokenize, language, seed, text):
    assert LANGUAGES[language].key(seed) == "".join(tokenize(text)["stem"])
