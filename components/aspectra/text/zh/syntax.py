"""Where Chinese puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=4,
    gradable=("adjective", "verb", "noun"),
    excess=(
        "太",
        "过于",
        "偏",
        "有点",
        "有点儿",
        "有些",
        "有一点",
        "稍",
        "稍嫌",
        "略",
        "略显",
        "略嫌",
    ),
    unspaced=True,
    links=(
        Link("@gcd*(T)", 0.95),  # 最好吃的是鱼
        Link("[#,&b][^T,#]*@O*g(T)", 0.95),  # 新鲜的鱼
        Link("(T)[^T,#]*@", 0.95, "V"),  # 鱼我很喜欢
        Link("(T)[^T#]*p[dO]*T[^T,#]*@", 0.9),  # 鱼比虾新鲜
        Link("[#,&bs][^T,#OVv]*(T)[^T,#]*@", 1),  # 鱼很新鲜
        Link("#[^T#]*(T)[^#]*v[dO]*T[^T,#]*@", 0.9),  # 鱼上桌了，加点盐很好吃
        Link("(T)[^T,#]*@", 0.95),  # 点了鱼很新鲜
        Link("@[^T,#]*(T)", 0.95, "V"),  # 我喜欢这里的鱼
        Link("[#,][^T,#]*(T)[^,#]*,[^T#]*@", 0.9),  # 点了鱼，很新鲜
        Link("@[^T#]*(T)", 0.9),
    ),
    slots=(
        Link("@gT", 0.2),  # 这家店的鱼
        Link("#[^T#]*@[^OVN#]*#", 0.8),  # 鱼入口就化了
        Link("#[^T#]*@", 0.6),
        Link(",@", 0.4),
        Link("@", 0.2),
    ),
)
