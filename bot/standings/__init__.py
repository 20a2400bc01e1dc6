"""Results, and the ratings, ladders and stats that follow from them."""
