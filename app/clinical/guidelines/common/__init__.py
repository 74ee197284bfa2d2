"""What several guidelines share: the rule for growth, the opening rows, the doubts and the remarks."""
