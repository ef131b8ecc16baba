"""What a plugin is made of: the base classes, the two hooks and the registry."""
