"""How stages run: the engine, the cache and the workers."""
