"""The programs that project.yml calls. Run one from the root as `python -m scripts.NAME`."""
