"""Follow-ups: whether a message leans on its conversation, and what it would say if it stood alone."""
