"""What tasks and metrics are called where a person reads them."""

TASKS = {"rating": "Ratings", "ranking": "Lists", "sentiment": "Sentiment", "topics": "Topics"}
METRICS = {
    "rmse": "RMSE",
    "mae": "MAE",
    "ndcg_at_10": "nDCG@10",
    "precision_at_10": "precision@10",
    "recall_at_10": "recall@10",
    "coverage": "coverage",
    "accuracy": "accuracy",
    "macro_f1": "macro F1",
    "perplexity": "perplexity",
    "coherence": "coherence",
}
# What each of the papers' studies varies.
AXES = {
    "tensor_size": "Users in the tensor",
    "sparsity": "Percent of the training reviews kept",
    "sweeps": "Gibbs sweeps",
    "topics": "Topics",
}


def figure(score: float | None) -> str:
    if score is None:
        return "–"
    return f"{score:,.1f}" if score >= 10 else f"{score:.4f}"
