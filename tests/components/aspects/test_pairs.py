import pytest


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("The tuna was very fresh.", [("tuna", "very fresh")]),
        ("Great fish tacos!", [("fish tacos", "Great")]),
        ("The soup is good, the staff are rude.", [("soup", "good"), ("staff", "rude")]),
        ("The soup was tasty but not fresh.", [("soup", "tasty"), ("soup", "not fresh")]),
        ("We loved the pizza and the wine.", [("pizza", "loved"), ("wine", "loved")]),
        ("The soup at the bar is good.", [("soup", "good")]),
        ("The chairs are well made.", [("chairs", "well made")]),
        ("If the soup were good, we would stay.", []),
        ("红烧牛肉面非常好吃", [("红烧牛肉面", "非常好吃")]),
        ("泡芙不好吃，但是服務很親切", [("泡芙", "不好吃"), ("服務", "很親切")]),
        ("最好吃的是烤鸭", [("烤鸭", "最好吃")]),
        ("点了酸菜鱼，很新鲜", [("酸菜鱼", "很新鲜")]),
        ("装修很有特色", [("装修", "很有特色")]),
        ("الطعام لذيذ جدا والخدمة غير جيدة", [("الطعام", "لذيذ جدا"), ("الخدمة", "غير جيدة")]),
        ("الاكل مش حلو", [("الاكل", "مش حلو")]),
    ],
)
def test_pairs_terms_with_their_opinions(untaught, text, pairs):
    assert untaught.read(text, "term", "opinion") == pairs


def test_an_arabic_owner_is_not_the_term(fit):
    found = fit(preset="hotel").read("موقع الفندق ممتاز", "term", "aspect")
    assert found == [("موقع", "location")]


def test_an_opinion_word_is_learned_from_degree_adverbs(fit, untaught):
    assert untaught.read("汤底绵密", "term", "opinion") != [("汤底", "绵密")]
    taught = fit(["咖啡很绵密", "奶茶非常绵密"] * 3)
    assert taught.read("汤底绵密", "term", "opinion") == [("汤底", "绵密")]


def test_a_known_term_finds_an_opinion_word_with_no_adverb(fit):
    corpus = ["الشاحن ممتاز.", "الشاحن جيد."] * 20 + ["ذهب الولد مع الجار الى السوق."] * 20
    assert fit(corpus).read("الشاحن متين", "opinion") != [("متين",)]
    taught = fit(corpus + ["الشاحن متين."] * 4)
    assert taught.read("الشاحن متين", "term", "opinion") == [("الشاحن", "متين")]


def test_a_noun_that_is_never_judged_is_pruned(fit):
    taught = fit(["The strap is great.", "I played it at my church on a bench."] * 30)
    assert taught.read("Great strap.", "term") == [("strap",)]
    assert taught.read("Great church.", "term") == [(None,)]
