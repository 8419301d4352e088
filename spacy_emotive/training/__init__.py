"""`emotive train`: a classifier for a user's labels that starts from the bundled one."""
