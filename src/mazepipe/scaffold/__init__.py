"""What `mazepipe init` hands out: example configs and plugin projects."""
