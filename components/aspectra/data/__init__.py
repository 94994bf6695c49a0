"""Review files, the review table, its checks, its split and the synthetic sample."""
