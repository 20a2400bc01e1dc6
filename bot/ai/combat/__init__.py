"""How `hard` judges a fight between two ships."""
