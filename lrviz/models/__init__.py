"""The mathematics alone, one file a model. Each opens with plain functions that take a row a point."""
