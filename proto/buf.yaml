version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
breaking:
  # A server talks only to the worker of its own release.
  ignore:
    - cad
