"""`mechc-design`: from a sentence to a part, with a planner and an evaluator."""
