"""`mechc-design` turns a sentence into a part, with a planner model and an evaluator model."""
