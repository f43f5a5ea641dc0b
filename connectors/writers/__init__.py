"""Language models, behind `core.contracts.models.Writer`."""
