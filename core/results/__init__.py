"""What came of the outlet's posts, and what can be learnt from that."""
