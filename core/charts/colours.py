"""A colour means one thing: an outcome, a model, or neither."""

# Outcomes have Okabe and Ito's, which suit colour-blind readers.
OUTCOME_COLOURS = {
    "hits": "#2b7bba",
    "wrong_picks": "#e69f00",
    "misses": "#cc79a7",
    "right_passes": "#8a949e",
}
# Models have others, and a dash pattern each, since ten hues cannot all be told apart.
MODEL_COLOURS = {
    "Hybrid": "#7b52d3",
    "MadNet": "#5b3fa8",
    "Our model": "#d62839",
    "Lineups": "#1f9bb8",
    "Random forest": "#1a8a3c",
    "AdaBoost": "#8f8a00",
    "MLP": "#12b3a8",
    "Weighted average": "#a78bfa",
    "Union": "#9c4f22",
    "Logistic regression": "#0b7f78",
    "Gradient boosting": "#7cb518",
    "SVM": "#b0298c",
    "Nearest neighbours": "#4fc98a",
    "Decision tree": "#b5651d",
    "Gaussian process": "#4f6228",
    "Naive Bayes": "#57a773",
    "Elo": "#8e44ad",
    "Splines": "#3aa655",
    "Better record": "#7a5c3e",
    "Home team": "#a3a32e",
    "Always yes": "#6f4e37",
    # Each study's baseline.
    **dict.fromkeys(
        ["Points per game", "Balls remaining", "Seeds alone", "Point differential", "Base rate"],
        "#9c7a54",
    ),
}
# Whatever is neither, such as a team or a metric, has these muted ones.
SLATE, CLAY, SAGE, PLUM, SAND = "#52708a", "#b3705c", "#6f9a7b", "#85628a", "#b3a369"
PLAIN_COLOURS = (SLATE, CLAY, SAGE, PLUM, SAND)
GUIDE = "#7d8590"
