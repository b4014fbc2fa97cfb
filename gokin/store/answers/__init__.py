"""What the graph says of terms, annotations and releases, as tables that say what produced them."""
