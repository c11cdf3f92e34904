"""The messages and the stub of mechc.v1, generated from `proto/` when the package is built."""
