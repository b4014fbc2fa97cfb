"""What a release holds, and the move from one to the next."""
