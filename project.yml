title: spacy_summ
description: >-
  Converts the corpora, trains the shipped weights and measures them. Install the `evaluation` extra, run
  `spacy project assets` once, then `spacy project run all`. docs/evaluation.md describes each command.

# Commands hold no quotes, as Windows would pass them on. So only `downloads` and `duc` may have spaces:
# for the other variables, give a path from this folder that has none.
vars:
  # Where the open corpora are: the downloads, or a local copy, in their layout or in the corpus form.
  downloads: assets/downloads
  # Where a licence holder has unpacked NIST's DUC archives.
  duc: assets/downloads/duc
  # What the shipped weights learn from. Name your own files to train on them.
  train: >-
    corpus/multiling_en.jsonl corpus/amazon_dev.jsonl corpus/yelp_train.jsonl corpus/yelp_dev.jsonl
    corpus/qmsum_train.jsonl corpus/squality_train.jsonl corpus/indosum_train.jsonl
  # Where the trained weights go.
  weights: spacy_summ/weights
  seed: 0
  # "--points FILE" also retrains the three review-point regressors. Without it they are kept as shipped.
  points: ""
  # The preset that the evaluate commands measure.
  preset: fast
  # The presets that `package` builds, and their language.
  packaged: fast full
  lang: en
  # The papers' models. Any spaCy pipeline with word vectors serves as `vectors`.
  bert: google-bert/bert-base-uncased
  bertscore: --bertscore-model FacebookAI/roberta-large --bertscore-layer 17
  vectors: en_core_web_md
  # The Bi-LSTM trains on this many topics of DUC 2006, is tuned on the rest, and stops after these steps.
  bilstm_topics: 40
  bilstm_steps: 1200

# Each address names a commit. GitHub does not promise that an archive keeps its bytes, so QMSum's
# has no checksum.
assets:
  - dest: assets/downloads/copycat/dev.csv
    url: https://raw.githubusercontent.com/abrazinskas/Copycat-abstractive-opinion-summarizer/04fe5393a7bb6883516766b762f6a0c530e95375/gold_summs/dev.csv
    checksum: "2520a708ac06527c9c703b609fb8841a"
  - dest: assets/downloads/copycat/test.csv
    url: https://raw.githubusercontent.com/abrazinskas/Copycat-abstractive-opinion-summarizer/04fe5393a7bb6883516766b762f6a0c530e95375/gold_summs/test.csv
    checksum: "705d6f7cce8d35d4a1d026ad25f339f1"
  - dest: assets/downloads/fewsum/amazon_train.csv
    url: https://raw.githubusercontent.com/abrazinskas/FewSum/0786bca7ae9b9e9107dc456561401037a2b89dce/artifacts/amazon/gold_summs/train.csv
    checksum: "b5ee8c183bf07ac1d8e099b720d2c9f5"
  - dest: assets/downloads/fewsum/amazon_val.csv
    url: https://raw.githubusercontent.com/abrazinskas/FewSum/0786bca7ae9b9e9107dc456561401037a2b89dce/artifacts/amazon/gold_summs/val.csv
    checksum: "666537d11ddf77f5a18d23ba654d8713"
  - dest: assets/downloads/fewsum/amazon_test.csv
    url: https://raw.githubusercontent.com/abrazinskas/FewSum/0786bca7ae9b9e9107dc456561401037a2b89dce/artifacts/amazon/gold_summs/test.csv
    checksum: "142fc411fb0041619afb4ad416bca4a2"
  - dest: assets/downloads/fewsum/yelp_train.csv
    url: https://raw.githubusercontent.com/abrazinskas/FewSum/0786bca7ae9b9e9107dc456561401037a2b89dce/artifacts/yelp/gold_summs/train.csv
    checksum: "cbd3261c9617ff65d23eb8a03771bc21"
  - dest: assets/downloads/fewsum/yelp_val.csv
    url: https://raw.githubusercontent.com/abrazinskas/FewSum/0786bca7ae9b9e9107dc456561401037a2b89dce/artifacts/yelp/gold_summs/val.csv
    checksum: "173ec89224fa6a68944d0601993dcaa1"
  - dest: assets/downloads/opinosis.zip
    url: https://raw.githubusercontent.com/kavgan/opinosis-summarization/7e351ea7cc38402134fded1e157710e12692c978/OpinosisDataset1.0_0.zip
    checksum: "5a161d11c9d780abf947c51c1b3add9f"
  - dest: assets/downloads/squality/train.jsonl
    url: https://raw.githubusercontent.com/nyu-mll/SQuALITY/dc08d4f574639d773bc64ef3ab3527043108fb4e/data/v1-3/txt/train.jsonl
    checksum: "c1f2b2ef88eb9eba176c1ce804b7e181"
  - dest: assets/downloads/squality/dev.jsonl
    url: https://raw.githubusercontent.com/nyu-mll/SQuALITY/dc08d4f574639d773bc64ef3ab3527043108fb4e/data/v1-3/txt/dev.jsonl
    checksum: "90d1b0b32655dc02363beb16bd552187"
  - dest: assets/downloads/indosum/dev.01.jsonl
    url: https://raw.githubusercontent.com/CalDev-id/INDOSUM2/9280c93074959f0d99f1d48e9a2369373ff84248/indosum/dev.01.jsonl
    checksum: "318887410a5bb983497de6f8a74111ad"
  - dest: assets/downloads/scitldr/dev.jsonl
    url: https://raw.githubusercontent.com/allenai/scitldr/5ccad9c00a60ad75c9e04abf7f27d0f53f983b20/SciTLDR-Data/SciTLDR-A/dev.jsonl
    checksum: "4f4986b13431148fa303c65ad110a4af"
  # MultiLing shares a repository with DUC, which we may not take. `convert` fetches MultiLing's texts alone.
  - dest: assets/downloads/multiling_licence.html
    url: https://raw.githubusercontent.com/ayushoriginal/Multi-Document-Summarization/7e9b111afca3448f1be03c0757b07a1468b73254/TAC%202011%20MultiLing%20Pilot%20Dataset/licence.html
    checksum: "b24cecf85e175f9f56750c86cce5c1a8"
  - dest: assets/downloads/qmsum.zip
    url: https://codeload.github.com/Yale-LILY/QMSum/zip/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e

workflows:
  all: [convert, train, evaluate]
  weights: [convert, train, train-full]
  duc: [convert-duc, evaluate-duc]
  centroid: [convert, convert-duc, centroid-tables]
  cluster: [convert-duc, cluster-table]
  bilstm: [convert-duc, bilstm-train, bilstm-table]
  bilstm-open: [convert, bilstm-train-open]

# Commands are never skipped: what they read is named by variables, or is the code itself.
commands:
  - name: convert
    help: Convert the open corpora to the corpus form, in corpus/.
    script:
      - python -m spacy_summ.corpora.multiling_download ${vars.downloads}
      - python -m spacy_summ.corpora open ${vars.downloads} corpus
    no_skip: true

  - name: convert-duc
    help: Convert DUC 2003 to 2007, as NIST distributes them, to corpus/duc*.jsonl.
    script:
      - python -m spacy_summ.corpora duc ${vars.duc} corpus
    no_skip: true

  - name: train
    help: Train the weights of the fast preset.
    script:
      - python -m spacy_summ train ${vars.train} --preset fast --output ${vars.weights}/fast.npz --seed ${vars.seed} ${vars.points}
    outputs:
      - ${vars.weights}/fast.npz
    no_skip: true

  - name: train-full
    help: Train the weights of the full preset. It needs the `full` extra.
    script:
      - python -m spacy_summ train ${vars.train} --preset full --output ${vars.weights}/full.npz --seed ${vars.seed} ${vars.points}
    outputs:
      - ${vars.weights}/full.npz
    no_skip: true

  - name: evaluate
    help: Score a preset on the open test corpora, into metrics/. It needs the `evaluation` extra.
    script:
      - python -m spacy_summ evaluate corpus/amazon_test.jsonl --preset ${vars.preset} -o metrics/${vars.preset}/amazon_test.json
      - python -m spacy_summ evaluate corpus/indosum_test.jsonl --preset ${vars.preset} -o metrics/${vars.preset}/indosum_test.json
      - python -m spacy_summ evaluate corpus/qmsum_test.jsonl --preset ${vars.preset} -o metrics/${vars.preset}/qmsum_test.json
      - python -m spacy_summ evaluate corpus/multiling_fr.jsonl --preset ${vars.preset} --baseline lead --baseline lexrank -o metrics/${vars.preset}/multiling_fr.json
      - python -m spacy_summ evaluate corpus/multiling_ar.jsonl --preset ${vars.preset} --baseline lead --baseline lexrank -o metrics/${vars.preset}/multiling_ar.json
      - python -m spacy_summ evaluate corpus/multiling_cs.jsonl --preset ${vars.preset} --baseline lead --baseline lexrank -o metrics/${vars.preset}/multiling_cs.json
      - python -m spacy_summ evaluate corpus/qmsum_test.jsonl --preset ${vars.preset} --words 100 -o metrics/${vars.preset}/qmsum_test_100.json
      - python -m spacy_summ evaluate corpus/qmsum_test.jsonl --preset ${vars.preset} --words 1000 -o metrics/${vars.preset}/qmsum_test_1000.json
    deps:
      - corpus/amazon_test.jsonl
    no_skip: true

  - name: evaluate-duc
    help: Score a preset on DUC 2004 and 2007, into metrics/, and keep its summaries. It needs the `evaluation` extra.
    script:
      - python -m spacy_summ evaluate corpus/duc2004.jsonl --preset ${vars.preset} -o metrics/${vars.preset}/duc2004.json --summaries metrics/${vars.preset}/duc2004.jsonl
      - python -m spacy_summ evaluate corpus/duc2007.jsonl --preset ${vars.preset} -o metrics/${vars.preset}/duc2007.json --summaries metrics/${vars.preset}/duc2007.jsonl
    deps:
      - corpus/duc2004.jsonl
      - corpus/duc2007.jsonl
    no_skip: true

  - name: centroid-tables
    help: Write the table, weight grid and ablation of Ranggianto et al. It needs the `papers` extra.
    script:
      - python -m spacy_summ.papers centroid --news corpus/duc2004.jsonl --reviews corpus/amazon_dev.jsonl corpus/amazon_test.jsonl --model ${vars.bert} ${vars.bertscore} --output metrics/papers/centroid
    deps:
      - corpus/duc2004.jsonl
      - corpus/amazon_dev.jsonl
      - corpus/amazon_test.jsonl
    no_skip: true

  - name: cluster-table
    help: Write the table of Wahib et al. It needs the `evaluation` extra.
    script:
      - python -m spacy_summ.papers cluster corpus/duc2004.jsonl --output metrics/papers/cluster
    deps:
      - corpus/duc2004.jsonl
    no_skip: true

  - name: bilstm-train
    help: Train the two networks of Yuliska and Syaliman on DUC 2006, each without and with signals. It needs the `evaluation` extra.
    script:
      - python -m spacy train configs/bilstm.cfg --output training/duc/bilstm-words --components.summ_bilstm.model.@architectures spacy_summ.BiLSTM.v1 --components.summ_bilstm.signals [] --corpora.train.per_word false --paths.train corpus/duc2006.jsonl --paths.dev corpus/duc2006.jsonl --corpora.train.stop ${vars.bilstm_topics} --corpora.dev.start ${vars.bilstm_topics} --paths.vectors ${vars.vectors} --training.max_steps ${vars.bilstm_steps}
      - python -m spacy train configs/bilstm.cfg --output training/duc/bilstm-signals --components.summ_bilstm.model.@architectures spacy_summ.BiLSTM.v1 --paths.train corpus/duc2006.jsonl --paths.dev corpus/duc2006.jsonl --corpora.train.stop ${vars.bilstm_topics} --corpora.dev.start ${vars.bilstm_topics} --paths.vectors ${vars.vectors} --training.max_steps ${vars.bilstm_steps}
      - python -m spacy train configs/bilstm.cfg --output training/duc/cnn-lstm-words --components.summ_bilstm.model.@architectures spacy_summ.CNNLSTM.v1 --components.summ_bilstm.signals [] --corpora.train.per_word false --paths.train corpus/duc2006.jsonl --paths.dev corpus/duc2006.jsonl --corpora.train.stop ${vars.bilstm_topics} --corpora.dev.start ${vars.bilstm_topics} --paths.vectors ${vars.vectors} --training.max_steps ${vars.bilstm_steps}
      - python -m spacy train configs/bilstm.cfg --output training/duc/cnn-lstm-signals --components.summ_bilstm.model.@architectures spacy_summ.CNNLSTM.v1 --paths.train corpus/duc2006.jsonl --paths.dev corpus/duc2006.jsonl --corpora.train.stop ${vars.bilstm_topics} --corpora.dev.start ${vars.bilstm_topics} --paths.vectors ${vars.vectors} --training.max_steps ${vars.bilstm_steps}
    deps:
      - corpus/duc2006.jsonl
    no_skip: true

  - name: bilstm-table
    help: Write the table of Yuliska and Syaliman. It needs the `evaluation` extra.
    script:
      - python -m spacy_summ.papers bilstm corpus/duc2007.jsonl training/duc/bilstm-words/model-best training/duc/cnn-lstm-words/model-best training/duc/bilstm-signals/model-best training/duc/cnn-lstm-signals/model-best --output metrics/papers/bilstm
    deps:
      - corpus/duc2007.jsonl
    no_skip: true

  - name: bilstm-train-open
    help: Train the bilstm preset on QMSum and SQuALITY, into training/bilstm/model-best. It needs the `evaluation` extra.
    script:
      - python -m spacy train configs/bilstm.cfg --output training/bilstm --paths.train corpus/qmsum_train.jsonl,corpus/squality_train.jsonl --paths.dev corpus/qmsum_dev.jsonl,corpus/squality_dev.jsonl --corpora.train.limit 100 --corpora.dev.limit 15 --paths.vectors ${vars.vectors} --training.max_steps ${vars.bilstm_steps}
    deps:
      - corpus/qmsum_train.jsonl
      - corpus/squality_train.jsonl
    no_skip: true

  - name: package
    help: Build wheels of spacy_summ, of the presets and of a trained bilstm, in packages/. It needs the `full` and `package` extras.
    script:
      - python -m build --quiet --outdir packages .
      - python -m spacy_summ.training.package ${vars.packaged} --lang ${vars.lang} --if-trained training/bilstm/model-best --output packages
    no_skip: true
