"""Where English puts a term and its opinion."""

from aspectra.text.syntax import Link, Syntax

SYNTAX = Syntax(
    negation_reach=5,
    gradable=("adjective",),
    excess=("too", "way too", "overly", "a bit", "a tad", "a little bit"),
    loose=0.6,
    links=(
        Link("(T)v?c+(?:O[&,b]*)*@[,&]+O*Tc", 1),  # the food is good, the staff are rude
        Link("[#,&bs]d*O*(T)v?c+(?:rg)?d(?:O[&,]?)*@O*T", 0.85),  # Luigi is a great place
        Link("@(?:[&,]?O)*(?:xg)?(T)", 0.75),  # great, fresh food
        # the tuna at the bar is good
        Link("[#,&bs]d*O*(T)(?:[pg]d*O*[Txr]){1,2}v?c+(?:O[&,b]*)*@", 0.85),
        Link("(T),?s?v?c+d?(?:O[&,b]*)*@", 1),  # the food was fresh and tasty
        Link("(T)rv+c(?:O[&,b]*)*@", 1),  # the tuna we had was good
        Link("@p?d*O*(T)", 0.85, "V"),  # we loved the tuna
        Link("@[pg]d*O*(T)", 0.6, "N"),  # a problem with the cable
        Link("(T)v?(?:O[&,b]*)*@", 0.6),  # the pedal works well
        Link(
            "[#,&bs]d*O*(T)v?c[^#]*[&,b]r?c?(?:O[&,b]*)*@[,&b#]", 0.7
        ),  # the soup was full of salt, and cold
        Link("(T)[^T#]*rc(?:O[&,b]*)*@", 0.7),  # we had the tuna and it was good
        Link("(T)[^T#]*@", 0.55),
        Link("@[^T#]*(T)", 0.55),
    ),
    slots=(
        Link("[#,&bs]d*@v?c", 0.95),  # the tuna was like rubber
        Link("cd?O+@", 0.25),  # Luigi is a great place
        Link("[#,&bs]d*@[vpg]", 0.55),  # the waiter never came
        Link("#[^T#]*@", 0.55),  # get the tuna
        Link("#[^OVN#]*@[^OVN#]*#", 0.4),
        Link("@", 0.35),
    ),
)
