"""`mechc-mcp` offers the service as tools for a language model."""
