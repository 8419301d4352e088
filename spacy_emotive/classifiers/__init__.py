"""The classifier: word and word-pair vectors, pooled and put through one hidden layer."""
