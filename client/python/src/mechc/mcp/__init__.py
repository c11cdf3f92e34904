"""`mechc-mcp`: the service as tools for a language model."""
