"""Where Arabic puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=4,
    head_first=True,
    gradable=("adjective", "noun"),
    longest_term=2,
    whole_compounds=False,
    links=(
        Link("i[^#,]*@", 0),  # لو كان نظيفا
        Link("[#,&bsc]d?(T)pd?[Tx]c?(?:O&?)*@", 1),  # الطعام في المطعم لذيذ
        Link("(T)r?c?(?:O[&b]?)*@", 1),  # الغرفة واسعة ونظيفة
        Link("@p?d?(T)", 0.6),  # أفضل فندق
        Link("(T)[^T#]*@", 0.4),
        Link("@[^T#]*(T)", 0.2),
    ),
)
