"""Topic models: LDA and semantic LDA, and how well they explain unseen reviews."""
