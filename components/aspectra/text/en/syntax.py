"""Where English puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=5,
    head_first=False,
    gradable=("adjective",),
    longest_term=4,
    whole_compounds=False,
    links=(
        Link("i[^#,]*@", 0),  # if it were good
        Link("(T)v?c+(?:O[&,b]*)*@[,&]+O*Tc", 1),  # the food is good, the staff are rude
        Link("@(?:[&,]?O)*(T)", 0.8),  # great, fresh food
        # the tuna at the bar is good
        Link("[#,&bs]d*O*(T)(?:[pg]d*O*[Txr]){1,2}v?c+(?:O[&,b]*)*@", 1),
        Link("(T),?s?v?c+d?(?:O[&,b]*)*@", 1),  # the food was fresh and tasty
        Link("(T)rv+c(?:O[&,b]*)*@", 1),  # the tuna we had was good
        Link("V@p?d*O*(T)", 0.8),  # we loved the tuna
        Link("N@[pg]d*O*(T)", 0.6),  # a problem with the cable
        Link("(T)v?(?:O[&,b]*)*@", 0.6),  # the pedal works well
        Link("(T)[^T#]*@", 0.3),  # we had the tuna and it was good
        Link("@[^T#]*(T)", 0.1),
    ),
)
