# The pipeline. `dvc repro` and the Prefect flow both run this graph, and it stands nowhere else.
#
# A stage is the module of its name in aspectra_flows/stages, and writes build/NAME.
# build/code/NAME is a fingerprint of the code that the stage runs, so that an upgrade reruns it.
# `prepare` refreshes the fingerprints before all else. It does not list them as outputs, which
# would draw an arrow to every stage in `dvc dag`.

stages:
  prepare:
    desc: Check the settings, fingerprint the code, and fetch the files that settings name
    cmd: aspectra stage prepare
    always_changed: true
    outs: [build/prepare]

  sample:
    desc: Generate the synthetic sample, if data.source asks for it
    cmd: aspectra stage sample
    deps: [build/code/sample, build/prepare/format]
    params: [data.source, sample, seed]
    outs: [build/sample]

  ingest:
    desc: Read the review files into one table
    cmd: aspectra stage ingest
    deps: [build/code/ingest, build/prepare/format, "${data.source}"]
    params: [data.columns]
    outs: [build/ingest]

  validate:
    desc: Set bad rows aside with a reason each, and stop on bad data
    cmd: aspectra stage validate
    deps: [build/code/validate, build/ingest]
    params: [data.rating_scale, data.date_order, data.max_bad_share]
    outs: [build/validate, reports/set_aside.csv]

  split:
    desc: Put each review in the train, validation or test part
    cmd: aspectra stage split
    deps: [build/code/split, build/validate]
    params: [split, compute.partition_reviews]
    outs: [build/split]

  tokenize:
    desc: Cut each review into tagged tokens
    cmd: aspectra stage tokenize
    deps: [build/code/tokenize, build/split, build/prepare/dictionary]
    params: [language, text.chinese_engine]
    outs: [build/tokenize]

  embed:
    desc: Learn word vectors and phrases
    cmd: aspectra stage embed
    deps: [build/code/embed, build/split, build/tokenize]
    params: [embed, seed]
    outs: [build/embed]

  extract:
    desc: Find terms and the opinions about them
    cmd: aspectra stage extract
    deps: [build/code/extract, build/split, build/tokenize, build/embed, build/prepare/annotations]
    params: [aspects.preset, aspects.seeds, seed]
    outs: [build/extract]

  topics:
    desc: Fit each topic model, and keep the best
    cmd: aspectra stage topics
    deps: [build/code/topics, build/split, build/tokenize, build/embed]
    params: [topics, seed]
    outs: [build/topics]

  implicit:
    desc: Name the aspects, and give every opinion one, with or without a term
    cmd: aspectra stage implicit
    deps:
      [build/code/implicit, build/split, build/tokenize, build/embed, build/extract, build/topics,
       build/prepare/annotations]
    params: [aspects.preset, aspects.seeds, seed]
    outs: [build/implicit]

  sentiment:
    foreach: ${sentiment.models}
    do:
      desc: Fit one sentiment classifier
      cmd: aspectra stage sentiment ${item}
      deps: [build/code/sentiment, build/split, build/tokenize]
      params: [sentiment.network, sentiment.encoder, sentiment.ensemble, seed]
      outs: ["build/sentiment/${item}"]

  label:
    desc: Pick the best classifier, and label every review with it
    cmd: aspectra stage label
    deps: [build/code/label, build/split, build/tokenize, build/sentiment]
    params: [sentiment.models, seed]
    outs: [build/label]

  train:
    foreach: ${recommend.models}
    do:
      desc: Tune and fit one recommender
      cmd: aspectra stage train ${item}
      deps: [build/code/train, build/split, build/implicit, build/label]
      params: ["recommend.${item}", seed]
      outs: ["build/train/${item}"]

  blend:
    desc: Learn the hybrids that combine the recommenders
    cmd: aspectra stage blend
    deps: [build/code/blend, build/split, build/tokenize, build/implicit, build/label, build/train]
    params: [recommend.models, split.by, seed]
    outs: [build/blend]

  evaluate:
    desc: Pick the winners on validation rows, and score every model on test rows
    cmd: aspectra stage evaluate
    deps: [build/code/evaluate, build/split, build/topics, build/label, build/train, build/blend]
    params: [recommend.models]
    outs: [build/evaluate, reports/metrics.json]
    metrics: [reports/headline.json]

  package:
    desc: Refit the winners on all rows, and bundle them with the text pipeline
    cmd: aspectra stage package
    deps:
      [build/code/package, build/sample, build/split, build/tokenize, build/extract, build/implicit,
       build/sentiment, build/label, build/train, build/blend, build/evaluate]
    params: [data.columns, split.by, sentiment.network, sentiment.encoder, sentiment.ensemble, seed]
    outs: [build/package]

  report:
    desc: Write up what was found
    cmd: aspectra stage report
    deps:
      [build/code/report, build/validate, build/split, build/tokenize, build/topics,
       build/implicit, build/evaluate, build/package]
    outs: [build/report, reports/report.html]
