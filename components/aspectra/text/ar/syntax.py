"""Where Arabic puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=4,
    head_first=True,
    gradable=("adjective", "noun"),
    article="ال",
    links=(
        Link("[#,&bscO]d?(T)r?c?(?:O[&b]?)*@", 1),  # الغرفة واسعة ونظيفة
        Link("[#,&bscO]d?(T)pd?[Tx]r?c?(?:O&?)*@", 0.5),  # الطعام في المطعم لذيذ
        Link("(T)r?c?(?:O[&b]?)*@", 0.45),  # وجدت الغرفة واسعة
        Link("@d?(T)", 0.45),  # أفضل فندق
        Link("@pd?(T)", 0.2),  # أنصح بالفندق
        Link("(T)[^T#]*@", 0.4),
        Link("@[^T#]*(T)", 0.35),
    ),
    slots=(
        Link("Tr?@", 0.3),
        Link("[#,&bsc]d?@", 0.45),
        Link("#[^T#]*@", 0.4),
        Link("pd?@", 0.25),
        Link("@", 0.4),
    ),
)
