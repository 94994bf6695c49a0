# Every setting of this workspace. `aspectra run` reruns only what a change touches.

format: 1  # the layout of this workspace; Aspectra manages it
seed: 0  # seeds every random choice but the split, which never moves
language: auto  # en, zh or ar; auto detects it for each review

data:
  source: data/sample  # a review file or a folder of them; data/sample is the synthetic sample
  columns: {}  # your names for the review table's columns, such as {text: body, rating: stars}
  rating_scale: auto  # [lowest, highest]; auto reads it from the ratings
  max_bad_share: 0.1  # the run stops if a larger share of the rows is bad

sample:
  users: 400  # customers in the synthetic sample
  items: 60  # restaurants in the synthetic sample

split:
  by: hash  # hash keeps a row in its part as data grows; time holds out the latest rows
  validation: 0.1  # share of rows that choose settings and winners
  test: 0.1  # share of rows for reporting and promotion

text:
  chinese_engine: rjieba  # rjieba or jieba: one algorithm and dictionary, rjieba far faster
  dictionary: null  # a jieba user dictionary kept in resources/; selects jieba

embed:
  dimensions: 64  # length of a word vector
  epochs: auto  # passes of word2vec; auto gives a small corpus more

topics:
  models: [lda, semantic_lda]  # the one with the lowest validation perplexity is kept
  count: auto  # topics a language; auto grows with the corpus
  alpha: auto  # prior on a review's topics; auto suits short reviews, the paper has 50 / count
  beta: 0.01  # prior on a topic's words
  sweeps: 200  # Gibbs sweeps; the paper has 1000

aspects:
  preset: auto  # restaurant, hotel, product or app; auto discovers the aspects
  seeds: {}  # your own aspects, such as {battery: [battery, charge], screen: [screen, display]}
  annotations: null  # annotated sentences kept in resources/, in the format that analyze writes

sentiment:
  models: [lexicon, svm]  # the one with the best validation macro F1 labels the reviews
