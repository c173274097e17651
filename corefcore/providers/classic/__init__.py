"""The paper's provider: CRFs and a mention-pair SVM, with a ranker and a parent chooser."""
