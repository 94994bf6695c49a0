"""The words of the synthetic sample. Alternatives are separated by `|`."""

from dataclasses import dataclass

ASPECTS = ("food", "service", "price", "ambience", "drinks")
CUISINES = ("Noodle Bar", "Grill", "Trattoria", "Sushi Counter", "Bistro", "Curry House")


@dataclass(frozen=True)
class Phrasebook:
    explicit: str
    implicit: str  # an opinion that names no term
    strong: str
    mild: str
    negator: str
    aspects: dict[str, tuple[str, str, str]]  # terms, praise, blame


PHRASEBOOKS = {
    "en": Phrasebook(
        explicit="The {term} was {degree} {opinion}. |Their {term} is {degree} {opinion}. "
        "|We thought the {term} was {degree} {opinion}. ",
        implicit="It was {degree} {opinion}. ",
        strong="very|really|extremely",
        mild="fairly|quite|rather",
        negator="not",
        aspects={
            "food": (
                "food|soup|steak|dessert|fried rice",
                "delicious|fresh|tasty",
                "bland|greasy|stale",
            ),
            "service": ("service|waiter|staff", "friendly|attentive|helpful", "rude|slow|careless"),
            "price": ("price|bill", "reasonable|affordable|fair", "expensive|overpriced"),
            "ambience": ("atmosphere|decor|music", "cozy|relaxing|charming", "noisy|gloomy|shabby"),
            "drinks": ("wine|coffee|beer", "refreshing|smooth", "watery|flat"),
        },
    ),
    "zh": Phrasebook(
        explicit="{term}{degree}{opinion}。|这家的{term}{degree}{opinion}。|我觉得{term}{degree}{opinion}。",
        implicit="真的{degree}{opinion}。",
        strong="非常|特别|很",
        mild="比较|挺",
        negator="不",
        aspects={
            "food": ("味道|牛肉|米饭|菜品", "好吃|新鲜|美味", "难吃|油腻"),
            "service": ("服务|服务员|态度", "热情|周到|耐心", "冷淡|敷衍"),
            "price": ("价格|价钱", "实惠|便宜|划算", "贵|昂贵"),
            "ambience": ("环境|装修|氛围", "安静|舒适|优雅", "嘈杂|简陋"),
            "drinks": ("饮料|咖啡|啤酒", "好喝|清爽", "难喝|苦涩"),
        },
    ),
}
