"""The rules that hold a research brief to its sources, whoever wrote it."""
