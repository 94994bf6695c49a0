"""Where Chinese puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=4,
    head_first=False,
    gradable=("adjective", "verb", "noun"),
    longest_term=8,
    whole_compounds=True,
    links=(
        Link("i[^#,]*@", 0),  # 如果再便宜一点
        Link("@gcd*(T)", 0.8),  # 最好吃的是鱼
        Link("[#,&b][^T,#]*@O*g(T)", 0.6),  # 新鲜的鱼
        Link("(T)[^T,#]*@", 1),  # 鱼很新鲜
        Link("V@[^T,#]*(T)", 0.8),  # 我喜欢这里的鱼
        Link("(T)[^T,#]*,[^T#]*@", 0.5),  # 点了鱼，很新鲜
        Link("@[^T,#]*(T)", 0.4),
        Link("@[^T#]*(T)", 0.2),
    ),
)
