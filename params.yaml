# Every setting of this workspace. `aspectra run` reruns only what a change touches.

format: 1  # the layout of this workspace; Aspectra manages it
seed: 0  # seeds every random choice but the split, which never moves
language: auto  # en, zh or ar; auto detects it for each review

data:
  source: build/sample  # a review file or a folder of them; build/sample is the synthetic sample
  columns: {}  # where the usual names are not enough, such as {text: body, time: null}
  rating_scale: auto  # [lowest, highest]; auto reads it from the ratings
  date_order: auto  # day_first, month_first or year_first, for files whose dates leave 01/02/24 open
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
  dictionary: null  # the path of a jieba user dictionary; selects jieba

embed:
  dimensions: 64  # length of a word vector
  epochs: auto  # passes of word2vec; auto gives a small corpus more

topics:
  models: [lda, semantic_lda]  # the one with the lowest validation perplexity is kept
  count: auto  # topics a language; auto grows with the corpus
  alpha: auto  # prior on a review's topics; auto suits short reviews, the paper has 50 / count
  beta: 0.01  # prior on a topic's words
  sweeps: 100  # Gibbs sweeps; the paper has 1000

aspects:
  preset: auto  # restaurant, hotel, product or app; auto discovers the aspects
  seeds: {}  # your own aspects, such as {battery: [battery, charge], screen: [screen, display]}
  annotations: null  # the path of annotated sentences, in the format that analyze writes

sentiment:
  models: [lexicon, svm, hybrid]  # the best on validation rows labels the reviews
  network:
    vectors: skip_gram  # or cbow: how word2vec learns the networks' word vectors
    train_vectors: true  # false keeps them as word2vec left them
    epochs: 20  # at most; training stops when held-out rows no longer gain
  encoder:
    model: sentence-transformers/paraphrase-multilingual-mpnet-base-v2  # on Hugging Face, or a folder's absolute path
    tuned_layers: 0  # how many of its top layers are fine-tuned; 0 leaves it frozen
    epochs: 3  # of fine-tuning, at most
  ensemble:
    members: [hybrid, encoder]  # the classifiers that vote

recommend:
  # A list holds candidates: each model takes those that do best on the validation rows.
  models: [bias, popularity, ease, pore, rat_ptf, senti_ptf, cp]  # they compete, and so do their hybrids; [] for none
  bias:
    shrinkage: [0.7, 1, 1.4]  # pull of biases to 0, as a multiple of what the ratings suggest
  popularity:
    unliked_weight: [0, 0.5, 1]  # what a review short of a like counts for; a like counts 1
  ease:
    l2: [30, 100, 300, 1000, 3000]  # penalty on the item-to-item weights
    popularity: [0.01, 0.1, 0.3, 1]  # weight of the share of customers who liked an item
    max_items: 3000  # the most reviewed items get weights; memory grows with its square
  pore:
    shrinkage: [3, 10, 30]  # opinions it takes to move a mean halfway from the usual
  rat_ptf:
    rank: [2, 4, 8]  # length of a user's, item's or channel's vector
    iterations: 30  # of variational EM
  senti_ptf:
    rank: [2, 4, 8]  # length of a user's, item's or channel's vector
    iterations: 30  # of variational EM
  cp:
    rank: [2, 4, 8]  # length of a user's, item's or channel's vector
    l2: [3, 10, 30]  # penalty on the vectors
    iterations: 15  # of alternating least squares

compute:
  partition_reviews: 10000  # how many the text stages take at a time
  dask_address: null  # of a Dask scheduler to send them to, such as tcp://127.0.0.1:8786

schedule:
  cron: 0 2 * * *  # when `aspectra up` retrains; null for never
  timezone: UTC  # of the schedule, such as Europe/Paris
